import { expect, onTestFinished, test } from 'vitest';
import { initialTransition, transition } from 'xstate';
import { createServer } from '../../dist/server.js';
import { cabinMachine } from '../../machines';
import model, { leafOf } from '../generated/cabin.model';
import { LIFT } from '../generated/support/liftRig';
import { OPERATOR_TOKEN } from '../generated/support/site';
import { activeStates, describeInBrowser, isLit, reading } from '../support/browser';

const GOALS = {
  'a power cut between floors': (snapshot) =>
    snapshot.matches({ moving: 'paused' }) && !snapshot.context.powered,
  'doors that close while another floor waits': (snapshot) =>
    snapshot.matches({ doors: 'closing' }) && snapshot.context.requested.length > 0,
  'a call that waits for a box': (snapshot) =>
    snapshot.matches('idle') && snapshot.context.held && snapshot.context.requested.length > 0,
};

/** The shortest run of the model's samples that reaches a goal. */
function stepsTo(goal) {
  const queue = [{ state: initialTransition(cabinMachine, model.input)[0], steps: [] }];
  const seen = new Set();
  for (const { state: from, steps } of queue) {
    if (goal(from)) return steps;
    for (const event of model.events(from)) {
      const [state] = transition(cabinMachine, from, event);
      const key = JSON.stringify([state.value, model.stateKey(state)]);
      if (!seen.has(key)) queue.push({ state, steps: [...steps, { event, state }] });
      seen.add(key);
    }
  }
  throw new Error('No path reaches the goal.');
}

/** A page gets its news in batches, this far apart on the server's clock. */
const BATCH_MS = 50;

async function expectShown(page, rig, { value, context }) {
  await rig.waitUntil(rig.clock.now() + BATCH_MS);
  await expect.poll(() => activeStates(page)).toContain(leafOf(value));
  for (const { floor } of context.stops)
    await expect.poll(() => isLit(page, `Call ${LIFT} to ${floor}`)).toBe(context.requested.includes(floor));
  if (rig.lift().state !== 'moving')
    await expect.poll(() => reading(page, 'Height')).toBe(`${rig.lift().height.toFixed(2)} m`);
}

describeInBrowser('paths from the cabin model, watched on the dashboard', (visit) => {
  test.for(Object.keys(GOALS))('the page follows the path to %s', async (goal) => {
    const steps = stepsTo(GOALS[goal]);
    const system = await model.adapter.start(createServer);
    onTestFinished(() => system.rig.close());
    const page = await visit(`${system.rig.url}/#token=${OPERATOR_TOKEN}`);
    await expect.poll(() => activeStates(page)).toContain('idle');
    for (const [index, { event, state }] of steps.entries()) {
      await model.adapter.send(system, event);
      model.adapter.check(system, { state: state.value, observed: model.observe(state) });
      // Steps at one instant share a batch.
      if (steps[index + 1]?.event.at !== event.at) await expectShown(page, system.rig, state);
    }
  });
});
