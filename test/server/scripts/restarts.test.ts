import { expect, test } from 'vitest';
import { assign, createMachine, fromPromise } from 'xstate';
import { command } from '../../../machines';
import { ScriptLibrary } from '../../../server/engine/world/supervisors/scriptLibrary';
import { redisTest } from '../../support/redis';
import { startNodes } from '../cluster/nodes';
import { ADOPT, FLOORS, GAME, Site } from '../store/site';

const DAY_MS = 86_400_000;
/** The lift's load is the script's count, and its revision counts the commands that changed that. */
const count = [
  assign({ beats: ({ context }) => context.beats + 1 }),
  command(({ context }) => ({ do: 'load', value: context.beats % 1000 })),
];
const every = (ms, actions = count) =>
  createMachine({
    context: { beats: 0 },
    initial: 'beating',
    on: { BEAT: { actions } },
    states: { beating: { after: { [ms]: { target: 'beating', reenter: true, actions } } } },
  });

function siteWith(scripts) {
  const lifts = Object.keys(scripts).map((id) => ({ id, floors: FLOORS, script: id }));
  const site = new Site({ lifts }, undefined, {}, 0, new ScriptLibrary(scripts));
  site.authority.commit();
  return site;
}

const setFull = (site, isFull) => site.db.pragma(`query_only = ${isFull}`);

test.each([false, true])('on SQLite each timer fires once, at its own time (crash: %s)', (crash) => {
  const site = siteWith({ A: every(1000) });
  const first = site.view().revision;
  for (const downMs of [0, 300, 4200]) {
    site.clock.advance(1250);
    site.restart({ downMs, crash });
  }
  site.clock.advance(8999 - site.now);
  expect(site.view()).toMatchObject({ load: 8, revision: first + 8 });
  site.clock.advance(1);
  expect(site.view()).toMatchObject({ load: 9, revision: first + 9 });
});

redisTest('after a takeover on Redis each timer fires once, at its own time', async () => {
  const lifts = [0, 1].map((bucket) => ({ id: `L${bucket}`, floors: FLOORS, bucket, script: 'beat' }));
  const { nodes, clock, add } = await startNodes(2, { building: { lifts }, scripts: { beat: every(1000) } });
  const read = async ({ api }) =>
    (await api('/api/lifts')).body.map(({ load, revision }) => [load, revision]);
  const first = await read(nodes[0]);
  const after = (beats) => first.map(([, revision]) => [beats, revision + beats]);
  clock.advance(2500);
  await nodes[1].server.close();
  await expect.poll(() => read(nodes[0])).toEqual(after(2));
  clock.advance(1000);
  await nodes[0].server.close();
  clock.advance(2499);
  const next = await add();
  await expect.poll(() => read(next)).toEqual(after(5));
  clock.advance(1);
  expect(await read(next)).toEqual(after(6));
});

test('a failed write takes back a step with its command, and keeps the timer', () => {
  const site = siteWith({ A: every(1000) });
  site.clock.advance(400);
  setFull(site, true);
  expect(site.send({ do: 'signal', lift: 'A', event: 'BEAT' }).reason).toBe('unavailable');
  expect(site.view().load).toBe(0);
  setFull(site, false);
  site.clock.advance(600);
  expect(site.view().load).toBe(1);
});

test("a promise's end that could not be stored counts once, when it can be", async () => {
  const site = siteWith({
    A: createMachine({
      context: { beats: 0 },
      initial: 'asking',
      states: {
        asking: { invoke: { src: fromPromise(async () => 1), onDone: 'told' } },
        told: { entry: count },
      },
    }),
  });
  async function pass() {
    for (let turn = 0; turn < 4; turn++) {
      await new Promise(setImmediate);
      site.clock.advance(600);
      site.endTurn();
    }
    return [site.view().script.state, site.view().load];
  }
  setFull(site, true);
  expect(await pass()).toEqual(['asking', 0]);
  setFull(site, false);
  expect(await pass()).toEqual(['told', 1]);
});

test('after a month down it skips to the present, however much another script has moved its lift', () => {
  const site = siteWith({
    A: every(100, []),
    B: every(DAY_MS / 24, command({ do: 'call', lift: 'A', floor: 0 })),
  });
  site.restart({ downMs: 30 * DAY_MS });
  expect([site.view().script?.state, site.warnings]).toEqual(['beating', []]);
});

test('new scripts that arrive in a batch which is taken back are still the ones shown', () => {
  const site = siteWith({ A: every(1000) });
  setFull(site, true);
  site.post({ do: 'lock', lift: 'A', value: true });
  site.scripts.replace({});
  setFull(site, false);
  expect(site.view().script).toBeNull();
  site.scripts.replace({ A: every(1000) });
  site.clock.advance(1000);
  expect(site.view().load).toBe(1);
});

test('replacing the scripts between requests loses no step and moves no timer', () => {
  const site = siteWith({ A: every(1000) });
  for (let round = 0; round < 10; round++) {
    site.post({ do: 'signal', lift: 'A', event: 'BEAT' });
    site.scripts.replace({ A: every(1000) });
    site.clock.advance(300);
  }
  expect([site.view().load, site.warnings]).toEqual([13, []]);
});

test('a script goes on when its lift is defined or adopted again, and ends with it', () => {
  const site = siteWith({ A: every(1000) });
  const adopt = { ...ADOPT, definition: { ...ADOPT.definition, script: 'A' } };
  const define = (count) =>
    site.must({ do: 'define', definition: { id: 'D', floors: { count }, script: 'A' } });
  const { id } = site.must(adopt, GAME);
  define(4);
  site.clock.advance(1500);
  define(6);
  site.restart({ downMs: 1000 });
  site.must(adopt, GAME);
  site.clock.advance(500);
  expect([site.view(id).load, site.view('D').load]).toEqual([3, 3]);
  site.must({ do: 'remove', lift: id }, GAME);
  site.clock.advance(5000);
  site.must(adopt, GAME);
  site.clock.advance(1000);
  expect(site.view(id).load).toBe(1);
});
