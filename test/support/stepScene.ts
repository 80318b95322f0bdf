import { expect } from 'vitest';
import { standingBody } from '../../machines/rider/body';
import { worldPosition } from '../../machines/rider/space/scene';
import { stepRider } from '../../machines/rider/step';
import { STEP_MS } from '../../machines/rider/tuning';
import { toControls } from '../../web/riders/controls';
import { towerWith } from './carrying';
import { virtualNetwork } from './virtualNetwork';

/** One body, stepped directly among real lifts, with no network in between. */
export function stepScene(position, { building = towerWith(), lift = null, ...riderOptions } = {}) {
  const { clock, riders, command, world } = virtualNetwork(building, riderOptions);
  const { scene } = riders.arenaOf({ bucket: 0 });
  const walker = {
    body: standingBody(position, clock.now(), lift),
    command,
    status: () => world.lifts.get('A').status,
    feet: () => worldPosition(scene, walker.body, clock.now()),
    step(controls = {}) {
      clock.advance(STEP_MS);
      walker.body = stepRider(walker.body, toControls(controls, walker.body), scene, clock.now());
      return walker.body;
    },
    /** Returns the body after each step. */
    hold: (controls, ms) => Array.from({ length: Math.round(ms / STEP_MS) }, () => walker.step(controls)),
    until(isDone, controls = {}) {
      const bodies = [];
      while (!isDone(walker.body)) {
        if (bodies.push(walker.step(controls)) > 2000) throw new Error('It never happened.');
      }
      return bodies;
    },
  };
  return walker;
}

export const near = (vector) => vector.map((value) => expect.closeTo(value, 6));
