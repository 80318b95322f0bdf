import { expect } from 'vitest';

/** Equal to a frozen value, within the rounding of its numbers. */
export function roughly(value) {
  if (typeof value === 'number') return expect.closeTo(value, 2);
  if (Array.isArray(value)) return value.map(roughly);
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, roughly(part)]));
}

/**
 * An adapter to a real server. `perform` makes a chart's event happen there and gives the answer, if there
 * is one. `compare` holds the client's view against the frozen expectation.
 */
export const serverAdapter = ({ open, perform, compare }) => ({
  start: async (create?) => ({ rig: await open(create), answer: undefined, sound: false }),
  async send(system, event) {
    system.sound = false;
    system.answer = await perform(system.rig, event);
  },
  check(system, expected) {
    system.sound = false;
    const refusal = expected.emitted?.find(({ type }) => type === 'refused');
    expect(system.answer?.reason, 'the reason for a refusal').toBe(refusal?.reason);
    compare(system.rig, expected);
    system.sound = true;
  },
  async stop({ rig, sound }) {
    try {
      // After a failed step, a second failure would only hide the first.
      if (sound) await rig.runOut();
    } finally {
      await rig.close();
    }
  },
});
