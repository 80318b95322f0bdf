// Stands in for Vitest inside the generated suites, so that their tests can run again for each mutant.
export { expect } from 'vitest';

const collected = [];
let cleanUps = [];

export const describe = (_name, define) => define();
export const onTestFinished = (cleanUp) => cleanUps.push(cleanUp);

export function test(name, body) {
  // Only walks have options. They take what to expect from the chart as it is, and so would follow a mutant.
  if (typeof body !== 'function') return;
  async function run() {
    const own = (cleanUps = []);
    try {
      await body({ onTestFinished });
    } finally {
      for (const cleanUp of own) await cleanUp();
    }
  }
  collected.push({ name, run });
}

export async function collect(load) {
  await load();
  return collected.splice(0);
}
