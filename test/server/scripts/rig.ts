import { onTestFinished } from 'vitest';
import { createEngine } from '../../../server/engine';
import { VirtualClock } from '../../support/virtualClock';

export const FLOORS = { count: 10, spacing: 3.5 };

/** An engine on a virtual clock, with lifts `A` and `B`. `A` runs the script `main`, if there is one. */
export async function startScripted(scripts, { lifts = undefined, ...options } = {}) {
  const clock = new VirtualClock(0);
  const logged = [];
  const note = (_, message) => logged.push(message);
  const building = {
    lifts: lifts ?? [
      { id: 'A', floors: FLOORS, ...(scripts.main && { script: 'main' }) },
      { id: 'B', floors: FLOORS },
    ],
  };
  const logger = { debug() {}, info() {}, warn: note, error: note };
  const engine = await createEngine({ building, scripts, clock, logger, ...options });
  onTestFinished(() => engine.close());
  const scope = engine.scope('game');
  return {
    engine,
    clock,
    scope,
    warnings: () => [...engine.warnings, ...logged],
    state: (id = 'A') => scope.get(id).script?.state ?? null,
    /** Goes on from a save in a new engine, whose clock reads what this one's does. */
    async reload(next = scripts, more = {}) {
      const saved = JSON.parse(JSON.stringify(engine.save()));
      await engine.close();
      return startScripted(next, { lifts: building.lifts, saved, ...more });
    },
  };
}
