import fc from 'fast-check';
import { oneLift } from '../../support/world';
import { between, speedLaws } from './speedLaws';

const doorTimes = fc.constantFrom(0, 333.3, 1000, 2500);
const often = (arbitrary, weight) => ({ arbitrary, weight });

const lifts = fc
  .record({
    labels: fc.uniqueArray(fc.integer({ min: -5, max: 30 }), { minLength: 3, maxLength: 8 }),
    spacing: fc.constantFrom(0.02, 1, 3.5, 3.5, 12),
    law: fc.oneof(fc.constant({}), speedLaws),
    doors: fc.record({
      doorOpenMs: doorTimes,
      doorDwellMs: doorTimes,
      doorCloseMs: doorTimes,
      doorHoldLimitMs: fc.constantFrom(1000, 20_000),
    }),
    box: fc.record({ boxTravel: between(0.1, 1), doorSpeed: between(60, 300) }),
  })
  .map(({ labels, spacing, law, doors, box }) => ({
    floors: labels.map((floor, index) => ({ floor, height: index * spacing })),
    profile: { ...law, ...doors },
    box,
  }));

const pick = fc.nat(839);
const step = (actions, fields = {}) =>
  fc.record({
    waitMs: fc.oneof(fc.constant(0), often(between(0, 1500), 4), between(0, 8000)),
    action: fc.constantFrom(...actions),
    ...fields,
  });

const steps = fc.oneof(
  often(step(['call', 'goto'], { pick }), 8),
  often(step(['call'], { here: fc.constant(true) }), 4),
  often(step(['pause', 'resume', 'resume']), 4),
  often(step(['toggle', 'toggle twice']), 2),
  often(step(['cancel', 'teleport'], { pick }), 2),
  step(['goto'], { pick, travelMs: between(100, 9000) }),
  step(['power'], { value: fc.constantFrom(true, true, false) }),
);

export const runs = fc.record({ lift: lifts, steps: fc.array(steps, { minLength: 20, maxLength: 40 }) });

/** Close enough to a deadline that nothing continuous has moved visibly. */
const JUST_BEFORE_MS = 1e-6;

/** Stops halfway to each deadline, just before it and on it. */
function throughDeadlines(rig, end) {
  const [due, now] = [Math.min(rig.dueAt, end), rig.now];
  return due - now > 10 * JUST_BEFORE_MS ? [(now + due) / 2, due - JUST_BEFORE_MS, due] : [due];
}

/**
 * Plays a run, ends every hold and waits for rest. Returns what was seen after each command, and at each
 * instant that `stride` chose on the way.
 */
export function record(run, stride = throughDeadlines) {
  const rig = oneLift(run.lift);
  const frames = [];
  const look = (cause = {}) => frames.push({ now: rig.now, lift: rig.view, box: rig.box, ...cause });
  const send = (action, fields) => look({ action, ...fields, answer: rig.send(action, fields) });
  const wait = (ms) => {
    const end = rig.now + ms;
    do {
      for (const instant of stride(rig, end)) {
        rig.advanceTo(instant);
        look();
      }
    } while (rig.now < end);
  };

  look();
  for (const { waitMs, action, pick, here, ...fields } of run.steps) {
    wait(waitMs);
    if (pick !== undefined) fields.floor = run.lift.floors[pick % run.lift.floors.length].floor;
    if (here) fields.floor = rig.view.activeFloor;
    if (action === 'toggle twice') {
      send('toggle');
      wait(waitMs);
    }
    send(action === 'toggle twice' ? 'toggle' : action, fields);
  }
  send('power', { value: true });
  send('resume');
  if (['lowering', 'doorOpening', 'open'].includes(rig.box.state)) send('toggle');
  wait(1e9);
  return frames;
}
