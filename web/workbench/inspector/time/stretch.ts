import type { InspectedActor } from '../../../../machines/workbench/inspection/feed';
import type { Tape } from '../../../../machines/workbench/inspection/history';
import { caveatsOf, toScenario } from '../../../../machines/workbench/inspection/scenario';

export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** The building as it stood when the stretch began, and its steps. */
function recorded({ earlier, entries }: Tape, { from, to }: Stretch): Parameters<typeof toScenario> {
  // The end of a chart above a lift is part of that lift's state.
  const all = [...earlier, ...entries].filter(
    ({ actor, step }) => step.status !== 'stopped' || !actor.entity,
  );
  const actors = new Map<string, InspectedActor>();
  for (const { actor, time } of all) {
    if (time <= from || (time <= to && !actors.has(actor.id))) actors.set(actor.id, actor);
  }
  const steps = all.map(({ step }) => step).filter(({ actor }) => actors.has(actor));
  return [[...actors.values()], steps, from, to];
}

/** The scenario that replays a stretch. */
export const scenarioOf = (tape: Tape, stretch: Stretch): string => toScenario(...recorded(tape, stretch));

export const caveatsOfStretch = (tape: Tape, stretch: Stretch): string[] =>
  caveatsOf(...recorded(tape, stretch));
