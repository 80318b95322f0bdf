import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { fromJSONSchema } from 'zod';
import { COMMAND_FORMS } from '../../../machines/protocol/command';
import { startServer, TOKEN, TOWER } from '../../support/server';

const authenticate = ({ token }) => (token === 'player' ? { id: 'p', role: 'player' } : null);
const building = {
  ...TOWER,
  lifts: [{ ...TOWER.lifts[0], bank: 'main', park: { floor: 0 }, recallFloor: 1, script: 'idle' }],
};
const scripts = { idle: createMachine({}) };
const KNOWN_IDS = { lifts: 'A', banks: 'main', compartments: 'van' };

/** A route's body takes from these the fields that its description requires. */
const SAMPLES = {
  floor: 3,
  direction: 'up',
  holder: 'npc',
  name: 'idle',
  event: 'GO',
  position: [1, 2, 3],
  profile: 'slow',
  values: { cruiseSpeed: 1 },
};
const BODIES = {
  load: { value: 2 },
  service: { value: 'independent' },
  speed: { value: 2 },
  define: { definition: { id: 'B', floors: { count: 2 } } },
  adopt: { definition: { id: 'B', position: [9, 0, 0], floorCount: 2 } },
  apply: { changes: [{ kind: 'profile', id: 'slow', after: { cruiseSpeed: 1 } }] },
  withdraw: { set: '0-1' },
  adoptCompartment: { definition: { id: 'crate', position: [9, 0, 0] } },
};
/** The commands that must come first. */
const BEFORE = {
  withdraw: [
    { do: 'goto', floor: 3 },
    { do: 'apply', changes: [{ kind: 'lift', id: 'A', after: { floors: { count: 2 } } }] },
  ],
  stop: [{ do: 'goto', floor: 3 }],
  pause: [{ do: 'goto', floor: 3 }],
  resume: [{ do: 'goto', floor: 3 }, { do: 'pause' }],
};

function bodyFor({ operationId, requestBody }) {
  const { required = [] } = requestBody?.content['application/json'].schema ?? {};
  return BODIES[operationId] ?? Object.fromEntries(required.map((key) => [key, SAMPLES[key] ?? true]));
}

test('real answers of every route fit the OpenAPI description', async () => {
  const { api } = await startServer({ building, scripts });
  const { paths, components } = (await api('/openapi.json', { token: null })).body;
  const inlined = (schema) =>
    JSON.parse(JSON.stringify(schema), (_, value) =>
      value?.$ref ? components.schemas[value.$ref.split('/').at(-1)] : value,
    );
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  for (const { path, method, operation } of operations) {
    const { server } = await startServer({ authenticate, building, scripts });
    server.players.set('p', { position: [0, 0, 0], bucket: 0, alive: true });
    for (const command of BEFORE[operation.operationId] ?? [])
      await server.scope('game').command(command.do === 'apply' ? command : { lift: 'A', ...command });
    const known = KNOWN_IDS[path.split('/')[2]];
    const statuses = [];
    for (const [token, id] of [
      [TOKEN, known],
      [TOKEN, 'none'],
      ['player', known],
      ['wrong', known],
    ]) {
      const response = await fetch(server.url + path.replace('{id}', id), {
        method,
        headers: { Authorization: `Bearer ${token}` },
        body: method === 'post' ? JSON.stringify(bodyFor(operation)) : undefined,
      });
      const [type] = response.headers.get('content-type').split(';');
      const body = await (type === 'text/plain' ? response.text() : response.json());
      const { schema } = operation.responses[response.status].content[type];
      expect(fromJSONSchema(inlined(schema)).safeParse(body).error, path).toBeUndefined();
      statuses.push(response.status);
    }
    expect(statuses[0], path).toBe(200);
    await server.close();
  }
  expect(operations).toHaveLength(13 + COMMAND_FORMS.length);
  expect(Object.keys(components.schemas.Lift.properties).sort()).toEqual(
    Object.keys((await api('/api/lifts/A')).body).sort(),
  );
});
