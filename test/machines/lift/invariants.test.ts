import fc from 'fast-check';
import { expect, test } from 'vitest';
import { record, runs } from './randomRuns';

// Every property reads the same recordings, which keeps the file quick.
const recordings = fc.sample(runs, 120).map((run) => {
  const frames = record(run);
  return { run, frames, changes: frames.slice(1).map((after, index) => ({ before: frames[index], after })) };
});
const changes = recordings.flatMap((recording) => recording.changes);
const count = (matches) => changes.filter(({ before, after }) => matches(before, after)).length;

/** Checks a rule on every pair of successive frames, and shows the first pair that breaks it. */
const always = (holds) => expect(changes.find(({ before, after }) => !holds(before, after))).toBeUndefined();

const accepted = (frame, ...actions) => actions.includes(frame.action) && frame.answer === 'ok';
const isUnderWay = ({ lift }) => lift.phase !== 'idle';
const isShutOrShutsAtOnce = ({ lift }) => lift.doorOpenness < 1e-4 || lift.tuning.doorCloseMs === 0;
const isSameInstant = (before, after) => after.now - before.now < 1e-5;
const differs = (a, b) => Math.abs(a - b) > 1e-4;
const retargets = (before, after) =>
  after.action &&
  isUnderWay(before) &&
  isUnderWay(after) &&
  before.lift.targetFloor !== after.lift.targetFloor;

// Marks the frames in which a teleport lands, the one time that height may jump.
for (const { frames } of recordings) {
  let ordered = null;
  for (const frame of frames) {
    if (accepted(frame, 'teleport')) ordered = frame.floor;
    frame.landed = ordered !== null && frame.lift.state === 'idle' && frame.lift.activeFloor === ordered;
    if (frame.landed) ordered = null;
  }
}

test.each(
  Object.entries({
    retargets,
    'retargets while paused': (before, after) => retargets(before, after) && after.lift.state === 'paused',
    'turns of the sweep': (before, after) => before.lift.direction !== after.lift.direction,
    'door reversals': (before, after) => before.lift.state === 'closing' && after.lift.state === 'opening',
    'refusals at the hold limit': (_, after) => after.answer === 'door_hold_limit',
    resumptions: (before, after) => before.lift.state === 'paused' && after.lift.state === 'moving',
    'timed trips': (_, after) => accepted(after, 'goto') && after.travelMs,
    'teleports under way': (before, after) => after.landed && isUnderWay(before),
    'teleports that wait for the doors': (_, after) => after.landed && !after.action,
    'box reversals': (before, after) => accepted(after, 'toggle') && ![0, 3].includes(before.box.mode),
    'departures freed by the box': (before, after) => before.box.held && isUnderWay(after),
  }),
)('the random runs reach %s', (_, matches) => {
  expect(count(matches)).toBeGreaterThanOrEqual(3);
});

test('a cabin never moves with a door open', () => {
  always((_, after) => !isUnderWay(after) || after.lift.doorOpenness === 0);
  always((before, after) => before.lift.height === after.lift.height || isShutOrShutsAtOnce(before));
});

test('height changes only while moving, or by a teleport', () => {
  always(
    (before, after) =>
      !differs(before.lift.height, after.lift.height) || before.lift.state === 'moving' || after.landed,
  );
});

test('height is continuous across every departure, retarget, pause, resume and arrival', () => {
  always(
    (before, after) =>
      !isSameInstant(before, after) || after.landed || !differs(before.lift.height, after.lift.height),
  );
});

test('a retarget leaves the speed as it was', () => {
  always((before, after) => !retargets(before, after) || !differs(before.lift.speed, after.lift.speed));
});

test('a standing cabin is exactly on its stop', () => {
  always(
    (_, { lift }) =>
      lift.phase !== 'idle' ||
      lift.floors.some(({ floor, height }) => floor === lift.activeFloor && height === lift.height),
  );
});

test('doors that take time never jump', () => {
  always(
    (before, after) =>
      after.lift.tuning.doorOpenMs * after.lift.tuning.doorCloseMs === 0 ||
      !isSameInstant(before, after) ||
      !differs(before.lift.doorOpenness, after.lift.doorOpenness),
  );
});

test('an accepted request stays lit until it is served or withdrawn, and is served once holds end', () => {
  for (const recording of recordings) {
    const owed = new Set();
    for (const { before, after } of recording.changes) {
      const standsThere = !isUnderWay(before) && before.lift.activeFloor === after.floor;
      if (accepted(after, 'call', 'goto') && !standsThere) owed.add(after.floor);
      if (accepted(after, 'cancel')) owed.delete(after.floor);
      if (accepted(after, 'teleport')) owed.clear();
      if (before.lift.activeFloor !== after.lift.activeFloor) owed.delete(after.lift.activeFloor);
      expect(after.lift.requested.toSorted().join()).toBe([...owed].sort().join());
    }
    expect(recording.frames.at(-1).lift).toMatchObject({ state: 'idle', requested: [] });
  }
});

test('a refused command changes nothing', () => {
  always(
    (before, after) =>
      (after.answer ?? 'ok') === 'ok' ||
      JSON.stringify([before.lift, before.box]) === JSON.stringify([after.lift, after.box]),
  );
});

test('the result is the same however time is stepped', () => {
  const outcomes = (frames) =>
    [...frames.filter((frame) => frame.action), frames.at(-1)].map(({ now, answer, lift, box }) =>
      JSON.stringify([now, answer, lift, box]),
    );
  const inOneLeap = (_, end) => [end];
  const inCoarseTicks = (rig, end) => [end - rig.now > 10_000 ? end : Math.min(end, rig.now + 777)];
  for (const { run, frames } of recordings.slice(0, 40)) {
    expect(outcomes(record(run, inOneLeap))).toEqual(outcomes(frames));
    expect(outcomes(record(run, inCoarseTicks))).toEqual(outcomes(frames));
  }
});

test("the box's pose is continuous", () => {
  always(
    (before, after) =>
      !isSameInstant(before, after) ||
      !(
        differs(before.box.boxHeight, after.box.boxHeight) ||
        differs(before.box.doorAngle, after.box.doorAngle)
      ),
  );
});

test("the box's door is off 0 only while the box is fully down", () => {
  always((_, { box }) => box.doorAngle === 0 || box.boxHeight === -box.boxTravel);
});

test('a carrying lift never travels with its box out', () => {
  always((_, after) => !isUnderWay(after) || (after.box.mode === 0 && after.box.boxHeight === 0));
});
