import type { InspectedActor } from '../../../../machines/workbench/inspection/feed';
import type { Tape } from '../../../../machines/workbench/inspection/history';
import { toScenario } from '../../../../machines/workbench/inspection/scenario';

export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** The scenario that replays a stretch, on the building as it stood when the stretch began. */
export function scenarioOf({ earlier, entries }: Tape, { from, to }: Stretch): string {
  // The end of a chart above a lift is part of that lift's state.
  const all = [...earlier, ...entries].filter(
    ({ actor, step }) => step.status !== 'stopped' || !actor.entity,
  );
  const actors = new Map<string, InspectedActor>();
  for (const { actor, time } of all) {
    if (time <= from || (time <= to && !actors.has(actor.id))) actors.set(actor.id, actor);
  }
  const steps = all.map(({ step }) => step).filter(({ actor }) => actors.has(actor));
  return toScenario([...actors.values()], steps, from, to);
}
