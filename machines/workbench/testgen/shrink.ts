import type { Choice } from './walks';

/** Each try runs the real system, so shrinking gives up after this many and keeps the best so far. */
const MAX_TRIES = 3000;

/** A short list of choices that still fails. `failingPart` gives the choices up to the failure, or null. */
export async function shrink(
  failing: readonly Choice[],
  failingPart: (choices: readonly Choice[]) => Promise<readonly Choice[] | null>,
): Promise<readonly Choice[]> {
  // Only a failure needs it, and a page that just inspects should not load it.
  const fc = await import('fast-check');
  let [best, tries] = [failing, 0];
  const passes = async (choices: readonly Choice[]): Promise<boolean> => {
    const part = ++tries > MAX_TRIES ? null : await failingPart(choices);
    if (part && part.length <= best.length) best = part;
    return part === null;
  };
  const labels = [...new Set(failing.filter((choice) => typeof choice === 'string'))];
  const choice = fc.oneof(
    ...labels.map((label) => fc.constant<Choice>(label)),
    fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER }),
  );
  const property = fc.asyncProperty(fc.array(choice), passes);
  // A move that goes may free an earlier one to go too.
  for (let before = Infinity; best.length < before;) {
    before = best.length;
    await fc.check(property, { examples: [[[...best]]], numRuns: 1, seed: 0 });
  }
  return best;
}
