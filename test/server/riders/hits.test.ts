import { expect, test } from 'vitest';
import { rawRiders } from '../../support/rawRiders';

const CHEST = 1.408;
const OK = { ok: true };
const because = (words) => ({ ok: false, message: expect.stringContaining(words) });

function duel({ from = [0, -20, 0], to = [9, -20, 0], ...options } = {}) {
  const scene = rawRiders({ weapons: [from], spawns: [[50, 50, 0]], ...options });
  const [shooter, target] = [scene.add('s', from), scene.add('t', to)];
  const equipped = shooter.ask({ do: 'equip' });
  return { ...scene, shooter, target, equipped, chest: [to[0], to[1], CHEST] };
}

/** The target stands in the cabin, hard against its doors. */
function atTheDoors() {
  const scene = duel({ from: [0, -4, 0] });
  scene.riders.place(scene.target.rider, [0, 0, 0], 'A', scene.clock.now());
  for (let step = 0; step < 60; step++) scene.target.input({ forward: 1, yaw: -Math.PI / 2 });
  for (let step = 0; step < 30; step++) scene.target.input();
  return { ...scene, chest: [0, scene.target.rider.position[1], CHEST] };
}

test.each([
  [0.25, 0.24, OK],
  [0.25, 0.26, because('missed')],
  [0.5, 0.49, OK],
  [0, 0.01, because('missed')],
])('with a margin of %d m, a pass %d m from the capsule is judged by it', (hitMarginMetres, gap, verdict) => {
  const { shooter, target } = duel({ to: [9, -20 + 0.34 + gap, 0], hitMarginMetres });
  expect(shooter.shoot([9, -20, CHEST], 't')).toMatchObject(verdict);
  expect(target.rider.vitals.health).toBe(verdict.ok ? 75 : 100);
});

test('no hit passes a wall', () => {
  const { shooter, chest } = duel({
    level: { ground: 0, blocks: [{ position: [5, -20, 0], size: [0.1, 4, 3] }] },
  });
  expect(shooter.shoot(chest, 't')).toMatchObject(because('solid'));
});

test('the margin does not reach through a thin wall, whatever flight time is claimed', () => {
  const level = { ground: 0, blocks: [{ position: [8.6, -20, 0], size: [0.05, 4, 3] }] };
  const { shooter, target } = duel({ level });
  for (let x = 7.5; x < 9.6; x += 0.1) expect(shooter.shoot([x, -20, CHEST], 't').ok).toBe(false);
  expect(target.rider.vitals.health).toBe(100);
});

test('no hit passes a shut door, whatever flight time is claimed', () => {
  const { shooter, target } = atTheDoors();
  for (let y = -2.5; y < 0; y += 0.1) expect(shooter.shoot([0, y, CHEST], 't').ok).toBe(false);
  expect(target.rider.vitals.health).toBe(100);
});

test('a shot at shut doors does not count once they have opened', () => {
  const { shooter, chest, command, clock } = atTheDoors();
  const claim = shooter.fireAt(chest, 't');
  clock.advance(100);
  command({ do: 'call', lift: 'A', floor: 0 });
  clock.advance(1100);
  expect(shooter.ask(claim)).toMatchObject(because('solid'));
  expect(shooter.shoot(chest, 't')).toEqual(OK);
});

test('a shot through closing doors counts after they have shut and the cabin has left', () => {
  const { shooter, target, chest, command, clock } = atTheDoors();
  command({ do: 'call', lift: 'A', floor: 0 });
  command({ do: 'goto', lift: 'A', floor: 9, travelMs: 1000 });
  clock.advance(4500);
  const claim = shooter.fireAt(chest, 't');
  clock.advance(1200);
  expect(target.rider.position[2]).toBeGreaterThan(3);
  expect(shooter.ask(claim)).toEqual(OK);
});

test('the target is rewound to where the shooter saw it', () => {
  const { shooter, target, chest, clock } = duel();
  const seenAt = clock.now();
  for (let step = 0; step < 30; step++) target.input({ forward: 1, yaw: Math.PI / 2, flags: 1 });
  expect(shooter.shoot(chest, 't')).toMatchObject(because('missed'));
  const claim = shooter.fireAt(chest, 't');
  clock.advance(100);
  expect(shooter.ask({ ...claim, seenAt })).toEqual(OK);
});

test.each([
  ['made too late', 1600, () => ({}), 'history'],
  ['of a pose older than the history', 100, ({ seenAt }) => ({ seenAt: seenAt - 1500 }), 'history'],
  ['of a pose later than the hit', 500, ({ seenAt }) => ({ seenAt: seenAt + 400 }), 'history'],
  ['made before the projectile can have arrived', 0, () => ({}), 'flown'],
  ['of a flight longer than the range', 1200, () => ({ flightMs: 1001 }), 'flown'],
  ['of a shot never fired', 100, () => ({ shot: 99 }), 'no such shot'],
  ['on the shooter itself', 100, () => ({ target: 's', flightMs: 0 }), 'no such target'],
  ['on nobody', 100, () => ({ target: '__proto__' }), 'no such target'],
])('a claim %s is refused', (_, waitMs, change, words) => {
  const { shooter, target, chest, clock } = duel();
  const claim = shooter.fireAt(chest, 't');
  clock.advance(waitMs);
  expect(shooter.ask({ ...claim, ...change(claim) })).toMatchObject(because(words));
  expect(target.rider.vitals.health).toBe(100);
});

test('a shot hits once', () => {
  const { shooter, target, chest, clock } = duel();
  const claim = shooter.fireAt(chest, 't');
  clock.advance(100);
  expect([shooter.ask(claim).ok, shooter.ask(claim).ok, target.rider.vitals.health]).toEqual([
    true,
    false,
    75,
  ]);
});

test('shots come no faster than one in 12 steps, even across joining again', () => {
  const { shooter, target, chest, clock } = duel();
  for (let step = 0; step < 25; step++) shooter.fireAt(chest, 't');
  shooter.ask({ do: 'join', key: 'k' });
  shooter.fireAt(chest, 't');
  clock.advance(60);
  expect(target.effects()).toHaveLength(3);
});

test('a shot far from the aim is not fired', () => {
  const { shooter, target, clock } = duel();
  shooter.input({ yaw: Math.PI, shot: [1, 0, 0] });
  shooter.input({ shot: [0, 0, 0] });
  clock.advance(60);
  expect(target.effects()).toEqual([]);
});

test('an unarmed rider cannot shoot', () => {
  const { target } = duel();
  expect(target.shoot([0, -20, CHEST], 's')).toMatchObject(because('no such shot'));
});

test.each([
  ['shooter', 100],
  ['shooter', 1000],
  ['target', 100],
  ['target', 1000],
])('no hit counts once the %s has been eliminated, %i ms on', (who, waitMs) => {
  const scene = duel();
  const claim = scene.shooter.fireAt(scene.chest, 't');
  scene[who].rider.life.send({ type: 'FELL', at: scene.clock.now() });
  scene.clock.advance(waitMs);
  expect(scene.shooter.ask(claim)).toMatchObject({ reason: 'not_alive' });
});

test('a rider in another bucket is neither hit nor shown the shot', () => {
  const { shooter, add } = duel();
  const ghost = add('ghost', [5, -20, 0], { bucket: 1 });
  expect(shooter.shoot([5, -20, CHEST], 'ghost')).toMatchObject(because('no such target'));
  expect(ghost.effects()).toEqual([]);
});

test('with combat off there are no weapons, shots or hits', () => {
  const { shooter, target, chest, equipped } = duel({ combat: false });
  expect([equipped.reason, shooter.shoot(chest, 't').reason]).toEqual(['forbidden', 'forbidden']);
  expect([target.effects(), shooter.news.at(-1).weapons]).toEqual([[], []]);
});

test('everyone near sees the shot and the hit once, and nobody far away does', () => {
  const { shooter, target, chest, add, clock } = duel();
  const [near, far] = [add('near', [0, -100, 0]), add('far', [0, -200, 0])];
  shooter.shoot(chest, 't');
  clock.advance(200);
  for (const one of [shooter, target, near])
    expect(one.effects()).toMatchObject([
      { type: 'shot', by: 's' },
      {
        type: 'hit',
        by: 's',
        target: 't',
        fatal: false,
        position: chest.map((part) => expect.closeTo(part)),
      },
    ]);
  expect(far.effects()).toEqual([]);
});
