import { expect, test } from 'vitest';
import { cabinMachine } from '../../machines';
import { SAMPLE_STOPS } from '../../machines/workbench/models/samples';
import { pathPlayer } from '../../machines/workbench/testgen/pathPlayer';
import { generateSuite } from '../../machines/workbench/testgen/suite';
import { createServer } from '../../server/createServer';
import { LIFT } from '../generated/support/liftRig';
import { OPERATOR_TOKEN } from '../generated/support/site';
import { activeStates, describeInBrowser, isLit, reading } from '../support/browser';
import model, { isBeyondServer, leafOf, onServer } from '../generated/cabin.model';

const PATHS_TO_WATCH = 3;
/** A page gets its news in batches, this far apart on the server's clock. */
const BATCH_MS = 50;

async function expectShown(page, rig, { state, observed }) {
  await rig.waitUntil(rig.clock.now() + BATCH_MS);
  await expect.poll(() => activeStates(page)).toContain(leafOf(state));
  for (const { floor } of SAMPLE_STOPS)
    await expect.poll(() => isLit(page, `Call ${LIFT} to ${floor}`)).toBe(observed.lit.includes(floor));
  if (rig.lift().state !== 'moving')
    await expect.poll(() => reading(page, 'Height')).toBe(`${rig.lift().height.toFixed(2)} m`);
}

/** The cabin's adapter on the built server, with a page that must show the same. */
function watchedAdapter(visit, steps) {
  const coming = steps.slice(1);
  let page;
  return {
    ...onServer,
    start: () => onServer.start((options) => createServer({ ...options, port: 0 })),
    async check(system, expected) {
      const { rig } = system;
      onServer.check(system, expected);
      page ??= await visit(`${rig.url}/#token=${OPERATOR_TOKEN}`);
      const nextAt = coming.shift()?.send.at ?? expected.observed.dueAt ?? Infinity;
      // Steps that are close together share a batch, and the page shows only the last of them.
      if (nextAt - rig.clock.now() > 2 * BATCH_MS) await expectShown(page, rig, expected);
    },
  };
}

describeInBrowser('generated cabin paths, watched on the dashboard', (visit) => {
  const paths = generateSuite(cabinMachine, model)
    .tests.filter(({ steps }) => !steps.some(({ send }) => send && isBeyondServer(send)))
    .slice(0, PATHS_TO_WATCH);

  test.for(paths)('the page follows $name', async ({ steps }) => {
    const adapter = watchedAdapter(visit, steps);
    await pathPlayer({ machine: cabinMachine, model: { ...model, adapter }, expect })(steps);
  });
});
