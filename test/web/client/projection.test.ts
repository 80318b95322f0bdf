import { expect, test } from 'vitest';
import { startServer, TOKEN } from '../../support/server';

const ENTITY = '0xFFFFFFFFFFFFFF01';
/** As a number, this equals `ENTITY`. */
const NEIGHBOUR = '0xFFFFFFFFFFFFFF02';
const LIFT = { engineEntity: ENTITY, position: [10, 0, 0], floorCount: 5 };

/** A game whose objects note what they are told. */
function newGame() {
  const objects = new Map();
  const note = (name) => (body, told) => body.push([name, told]);
  const load = () => objects.set(ENTITY, []).get(ENTITY);
  const calls = Object.fromEntries(
    ['move', 'pause', 'align', 'doors', 'release'].map((name) => [name, note(name)]),
  );
  return { objects, load, projection: { resolve: (entity) => objects.get(entity), ...calls } };
}

async function playing() {
  const { server, clock, join } = await startServer({
    building: { lifts: [] },
    authenticate: () => ({ id: 'p', role: 'player' }),
  });
  const scope = server.scope('game');
  const { id } = await scope.adopt(LIFT);
  const place = (x, bucket = 0) => server.players.set('p', { position: [x, 0, 0], bucket, alive: true });
  place(0);
  const errors = [];
  const client = await join('p', { onError: (error) => errors.push(error.message) });
  const operator = await join(TOKEN);
  /** An answer, here a refusal, follows all the news that is due. */
  async function pass(ms = 0) {
    clock.advance(ms);
    await client.request('none', 0);
  }
  return { ...newGame(), scope, id, place, client, operator, errors, pass };
}

const names = (body) => body.map(([name]) => name);

test('an object is told each step of a trip once, and its doors are shut before it moves', async () => {
  const { client, scope, id, load, projection, pass } = await playing();
  const body = load();
  client.project(projection);
  await scope.goTo(id, 2, { travelMs: 4000 });
  await pass();
  await scope.setFlags(id, { interactionAllowed: false });
  await pass(2000);
  await scope.pause(id);
  await pass();
  const { height } = client.lifts.get(id);
  await pass(700);
  await scope.resume(id);
  for (const ms of [0, 2250, 1000, 3000, 1000]) await pass(ms);
  expect(body).toMatchObject([
    ['doors', { open: false, openness: 0 }],
    ['align', { floor: 0, position: [10, 0, 0] }],
    ['move', { from: { floor: 0 }, to: { floor: 2, height: 7 }, travelMs: 4000, elapsedMs: 0 }],
    ['pause', { height }],
    ['move', { elapsedMs: 2000, remainingMs: 2000 }],
    ['align', { floor: 2, position: [10, 0, 7] }],
    ['doors', { open: true, openness: 0, remainingMs: 1000, sides: ['front'] }],
    ['doors', { open: true, openness: 1, remainingMs: 0 }],
    ['doors', { open: false, openness: 1, remainingMs: 1000 }],
    ['doors', { open: false, openness: 0, remainingMs: 0 }],
  ]);
});

test('a lift stays abstract until the game has its object, which then seeks into the trip', async () => {
  const { client, scope, id, load, projection, pass } = await playing();
  client.project(projection);
  await scope.goTo(id, 4, { travelMs: 12_000 });
  await pass(5000);
  expect(client.lifts.get(id)).toMatchObject({ streamed: true, applied: false, remainingMs: 7000 });
  expect(client.probe()).toMatchObject([{ id, resolved: false, applied: false }]);
  const body = load();
  await pass(250);
  expect(body.at(-1)).toMatchObject(['move', { elapsedMs: 5250, remainingMs: 6750 }]);
  expect(client.lifts.get(id).applied).toBe(true);
});

test('a recreated object gets the state again, with no new revision, less the time spent waiting', async () => {
  const { client, scope, id, load, objects, projection, pass } = await playing();
  const first = load();
  const projecting = client.project(projection);
  await scope.goTo(id, 4, { travelMs: 12_000 });
  await pass();
  const { revision } = client.lifts.get(id);
  objects.clear();
  await pass(3000);
  expect([names(first).at(-1), client.lifts.get(id).applied]).toEqual(['release', false]);
  const second = load();
  await pass(300);
  projecting.refresh('ffffffffffffff01');
  projecting.refresh(NEIGHBOUR);
  expect(second).toMatchObject([
    ['doors', {}],
    ['move', { remainingMs: 8750 }],
    ['doors', {}],
    ['move', { remainingMs: 8700 }],
  ]);
  expect(client.lifts.get(id)).toMatchObject({ revision, applied: true });
});

test('a bucket change releases the object before the other copy takes it, and stream-out releases it', async () => {
  const { client, scope, place, load, projection, pass } = await playing();
  await scope.adopt({ ...LIFT, bucket: 1, initialFloor: 3 });
  const [body, left] = [load(), []];
  client.project(projection);
  client.on('streamedOut', (lift) => left.push(lift));
  place(0, 1);
  await pass();
  place(1000, 1);
  await pass(1000);
  expect(names(body)).toEqual(['doors', 'align', 'release', 'doors', 'align', 'release']);
  expect(body[4][1].floor).toBe(3);
  expect(left).toMatchObject([0, 1].map((bucket) => ({ bucket, streamed: false, applied: false })));
});

test('closing the client releases its objects and stops asking the game', async () => {
  const { client, load, projection, pass } = await playing();
  const body = load();
  client.project(projection);
  client.close();
  const later = load();
  await pass(1000);
  expect([names(body), later]).toEqual([['doors', 'align', 'release'], []]);
});

test('a projection that throws is reported once, shows in the probe, and is tried again', async () => {
  const { client, load, projection, errors, pass } = await playing();
  const body = load();
  const { align } = projection;
  projection.align = () => {
    throw new Error('Not ready.');
  };
  client.project(projection);
  await pass(1000);
  expect(errors).toEqual(['Not ready.']);
  expect(client.probe()).toMatchObject([{ resolved: true, applied: false, error: 'Error: Not ready.' }]);
  projection.align = align;
  await pass(250);
  expect(names(body).at(-1)).toBe('align');
  expect(client.probe()).toMatchObject([{ applied: true, error: null }]);
});

test('nearby lists adopted and unadopted lifts by distance, telling entities apart by all 64 bits', async () => {
  const { client, operator, id, projection, pass } = await playing();
  const reported = [
    { ...LIFT, engineEntity: '00ffffffffffffff01' },
    { ...LIFT, engineEntity: NEIGHBOUR.toLowerCase(), position: [3, 4, 90] },
    { ...LIFT, engineEntity: '0x3', position: [150, 0, 0] },
  ];
  client.project({
    ...projection,
    discover: () => reported,
    viewpoint: () => ({ position: [0, 0, 0], bucket: 0 }),
  });
  expect(client.nearby()).toMatchObject([
    { id: null, engineEntity: NEIGHBOUR, distance: 5 },
    { id, engineEntity: ENTITY, distance: 10, adoption: null },
  ]);
  expect([5, 150].map((radius) => client.nearby(radius).length)).toEqual([1, 3]);
  const adopted = await operator.command({ do: 'adopt', definition: client.nearby()[0].adoption });
  await pass();
  expect(client.nearby(5)).toMatchObject([{ id: adopted.id, adoption: null }]);

  expect(() => client.nearby(NaN)).toThrow('radius');
  reported.push({ ...LIFT, engineEntity: 31 });
  expect(() => client.nearby()).toThrow('hex text');
});
