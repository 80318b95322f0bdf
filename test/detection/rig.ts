import { VirtualClock } from '../support/virtualClock';

/** A fault may set timers without end. */
const MAX_TIMERS = 10_000;

/** A system's `create`, from its text. */
export const compile = (source) =>
  new Function(`'use strict';${source.replace('export ', '')};return create`)();

const textOf = (view) => (typeof view === 'object' ? JSON.stringify(view) : String(view));

/** Runs a system. All that shows of it is its `view`, and what it emits. */
export function startRig(create) {
  const time = new VirtualClock(1_000_000);
  const deadlines = [];
  let emitted = '';
  const clock = {
    now: () => time.now(),
    setTimeout(callback, ms) {
      if (deadlines.length > MAX_TIMERS) throw new Error('The system sets timers without end.');
      deadlines.push(time.now() + ms);
      return time.after(ms, callback);
    },
    clearTimeout: (cancel) => cancel?.(),
  };
  const system = create(clock, (type) => (emitted += ` ${type}`));
  return {
    send: ({ type, value }) => system[type](value),
    wait: (ms) => time.advance(ms),
    /** Of every timer that was set, cancelled ones too. Only the judge may know. */
    timesLeft: () => deadlines.map((at) => at - time.now()).filter((ms) => ms > 0),
    look() {
      const seen = textOf(system.view()) + emitted;
      emitted = '';
      return seen;
    },
  };
}

function check(rig, { observed, emitted = [] }) {
  const [seen, expected] = [
    rig.look(),
    emitted.reduce((text, { type }) => `${text} ${type}`, textOf(observed)),
  ];
  if (seen !== expected) throw new Error(`"${seen}" is not "${expected}"`);
}

export const adapterTo = (create) => ({
  start: () => startRig(create),
  send: (rig, event) => rig.send(event),
  wait: (rig, ms) => rig.wait(ms),
  check,
});

/** Makes the adapter's calls without a player's promises, since each fault may cost a whole suite. */
export function passes(create, paths) {
  try {
    for (const steps of paths) {
      const rig = startRig(create);
      for (const step of steps) {
        if (step.send) rig.send(step.send);
        if ('waitMs' in step) rig.wait(step.waitMs);
        check(rig, step);
      }
    }
    return true;
  } catch {
    return false;
  }
}
