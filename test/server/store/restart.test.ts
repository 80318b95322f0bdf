import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ADOPT, GAME, Site } from './site';

const GO = { do: 'goto', lift: 'A', floor: 3 };
const TOGGLE = { do: 'toggle', compartment: 'box' };

test('doors stopped 1 s into a 3 s dwell close once, 2 s after the restart', () => {
  const site = new Site();
  site.must(GO);
  site.until('A', 'open');
  site.clock.advance(1000);
  site.restart();
  site.history = [];
  site.clock.advance(1999);
  expect(site.view().state).toBe('open');
  site.clock.advance(1);
  expect(site.view().state).toBe('closing');
  site.clock.advance(60_000);
  expect(site.history.map(([, state]) => state)).toEqual(['closing', 'idle']);
});

test.each([
  ['A', 'moving', 'opening'],
  ['A', 'opening', 'open'],
  ['A', 'open', 'closing'],
  ['A', 'closing', 'idle'],
  ['box', 'lowering', 'doorOpening'],
  ['box', 'doorOpening', 'open'],
  ['box', 'doorClosing', 'raising'],
  ['box', 'raising', 'closed'],
])('%s restarted while %s goes on to %s once, at the time that was due', (id, state, next) => {
  const site = new Site();
  site.must(id === 'A' ? GO : TOGGLE);
  if (state === 'doorClosing' || state === 'raising') {
    site.until(id, 'open');
    site.must(TOGGLE);
  }
  site.until(id, state);
  const dueAt = site.world.nextDueAt;
  site.clock.advance((dueAt - site.now) / 3);
  const before = site.view(id);
  site.restart();
  expect(site.view(id)).toEqual(before);
  site.history = [];
  site.clock.advance(60_000);
  expect(site.history.filter((change) => change[0] === id && change[1] === next)).toEqual([
    [id, next, dueAt, before.revision + 1],
  ]);
});

const lift = fc.constant('A');
const command = fc.oneof(
  { weight: 5, arbitrary: fc.record({ do: fc.constantFrom('goto', 'call'), lift, floor: fc.nat(3) }) },
  fc.record({ do: fc.constant('goto'), lift, floor: fc.nat(3), travelMs: fc.constant(1500) }),
  fc.record({ do: fc.constantFrom('cancel', 'teleport'), lift, floor: fc.nat(3) }),
  fc.record({ do: fc.constantFrom('pause', 'resume'), lift }),
  fc.record({ do: fc.constantFrom('power', 'lock'), lift, value: fc.boolean() }),
  fc.record({ do: fc.constant('toggle'), compartment: fc.constantFrom('box', 'van') }),
  fc
    .integer({ min: 1, max: 4 })
    .map((n) => ({ do: 'retune', profile: 'default', values: { cruiseSpeed: n, doorDwellMs: n * 500 } })),
);
const step = fc.record({
  command,
  waitMs: fc.oneof(fc.nat(5000), fc.constantFrom(0, 1000)),
  restart: fc.option(fc.record({ downMs: fc.nat(5000), crash: fc.boolean() }), { freq: 2 }),
});

test('restarts and crashes at any instants give the same history as none', () => {
  fc.assert(
    fc.property(fc.array(step, { minLength: 8, maxLength: 20 }), (steps) => {
      const [steady, shaken] = [new Site(), new Site()];
      const state = (site) => site.world.entities.all().map(({ inspected }) => inspected);
      for (const { command, waitMs, restart } of steps) {
        expect(shaken.send(command)).toEqual(steady.send(command));
        shaken.clock.advance(waitMs);
        if (restart) shaken.restart(restart);
        steady.clock.advance(waitMs + (restart?.downMs ?? 0));
        expect(JSON.parse(JSON.stringify(state(shaken)))).toEqual(JSON.parse(JSON.stringify(state(steady))));
        expect(shaken.warnings).toEqual([]);
      }
      for (const site of [steady, shaken]) site.authority.stop();
    }),
    { numRuns: 15 },
  );
});

test('deadlines that passed while the server was down fire in order, at their own times', () => {
  const [steady, shaken] = [new Site(), new Site()];
  for (const site of [steady, shaken]) {
    const { id } = site.must(ADOPT, GAME);
    for (const floor of [2, 4]) site.must({ do: 'goto', lift: id, floor }, GAME);
    site.history = [];
  }
  steady.clock.advance(3_600_000);
  shaken.restart({ downMs: 3_600_000 });
  shaken.must(ADOPT, GAME);
  expect(shaken.history).toEqual(steady.history);
  expect(shaken.history.filter(([, state]) => state === 'open')).toHaveLength(2);
});

test('revisions rise through removal, adoption, a stopped scope, restarts and a clock set back', async () => {
  const site = new Site(undefined, undefined, {}, 1_000_000);
  const seen = [];
  function use() {
    const { id } = site.must(ADOPT, GAME);
    site.must({ do: 'lock', lift: id, value: !site.view(id).flags.locked }, GAME);
    seen.push(site.view(id).revision);
    return id;
  }
  site.must({ do: 'remove', lift: use() }, GAME);
  site.must({ do: 'remove', lift: use() }, GAME);
  site.restart({ crash: true });
  use();
  site.restart({ downMs: -500_000 });
  expect(site.now).toBe(1_000_000);
  use();
  site.restart();
  const stopped = site.authority.stopScope('game');
  site.endTurn();
  await stopped;
  site.restart({ crash: true });
  use();
  expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b));
});

test('a wall clock set back does not lengthen a trip', () => {
  const site = new Site(undefined, undefined, {}, 1_000_000);
  site.must({ ...GO, travelMs: 4000 });
  site.restart({ downMs: -500_000 });
  site.clock.advance(4000);
  expect(site.view()).toMatchObject({ state: 'opening', activeFloor: 3 });
});

test('a toggle retried after a crash applies once, however long the server was down', () => {
  const site = new Site();
  site.must(TOGGLE, undefined, 'first');
  site.restart({ crash: true, downMs: 600_000 });
  site.must({ do: 'toggle', compartment: 'van' }, undefined, 'other');
  expect(site.send(TOGGLE, undefined, 'first')).toEqual({ ok: true });
  expect(site.view('box').state).toBe('open');
});
