import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandSchema } from '../../machines/protocol/command';
import { clientSchemas, serverSchemas } from '../../machines/protocol/messageSchemas';
import { REFUSALS } from '../../machines/protocol/result';
import { startServer, TOKEN } from '../support/server';

const page = readFileSync(new URL('../../docs/protocol.md', import.meta.url), 'utf8');
const named = new Set(page.match(/```[^]*?```|`[^`]+`/g).flatMap((code) => code.match(/[\w.]+/g) ?? []));

test('the protocol page names every message, command, reason and field that is sent', async () => {
  const { plainSocket } = await startServer();
  const { socket, heard } = await plainSocket({ token: TOKEN });
  await socket.emitWithAck('request', { command: { do: 'call', lift: 'A', floor: 1 } });
  const [welcome, sync, { lifts }] = heard.map(({ payload }) => payload);
  const sent = [...sync.lifts, ...sync.compartments].flatMap(({ info, status }) => [info, status]);
  const names = [
    ...[clientSchemas, serverSchemas, REFUSALS, welcome, sync, ...sent, lifts[0].status.leg].flatMap(
      Object.keys,
    ),
    ...commandSchema.def.options.flatMap(({ shape }) => [...shape.do._zod.values, ...Object.keys(shape)]),
  ];
  expect(names.filter((name) => !named.has(name))).toEqual([]);
});
