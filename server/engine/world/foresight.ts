import { createActor } from 'xstate';
import { deadlineEventOf } from '../../../machines/deadline';
import { cabinMachine } from '../../../machines/lift/cabin';
import type { CabinEvent } from '../../../machines/lift/cabinContext';
import { innermostState, stateName, type CabinSnapshot } from '../../../machines/lift/stateNames';
import type { LiftStatus } from '../../../machines/protocol/lift';
import { liftStatus } from '../../../machines/protocol/liftStatus';
import { MAX_AHEAD } from '../../../machines/protocol/packed';
import { detachedScope } from '../../../machines/workbench/xstateInternals';

/** Where a deadline will take a cabin, unless an input comes first. */
export interface Step {
  readonly snapshot: CabinSnapshot;
  readonly status: LiftStatus;
}

export interface Foresight {
  /** It holds only while the lift has this very status. */
  readonly from: LiftStatus;
  readonly steps: readonly Step[];
  /** The steps that clients may play. A departure is never among them, so no cabin moves on a guess. */
  readonly timeline: readonly LiftStatus[];
}

/** What the chart's `meta` names for each state, as it is first met. */
const deadlineEvents = new Map<string, string | undefined>();

export function cabinDeadlineEvent(snapshot: CabinSnapshot): string | undefined {
  const state = innermostState(snapshot);
  if (!deadlineEvents.has(state)) deadlineEvents.set(state, deadlineEventOf(snapshot));
  return deadlineEvents.get(state);
}

let effects = 0;
// XState's own `transition` function makes an actor for each call, which costs more than the step.
const scope = detachedScope('foresight', createActor(cabinMachine, { input: undefined }), () => {
  effects++;
}) as Parameters<typeof cabinMachine.transition>[2];

/** Only a saving: a departure is the dearest step to work out, and could not be sent. */
const isLikelyToLeave = ({ state, requested }: LiftStatus): boolean =>
  state === 'closing' && requested.length > 0;

/** Runs the chart ahead through its own deadlines, and changes nothing. */
export function foresee(first: Step): Foresight {
  const [steps, timeline]: [Step[], LiftStatus[]] = [[], []];
  for (let last = first; last.status.dueAt !== null && steps.length < MAX_AHEAD;) {
    if (isLikelyToLeave(last.status)) break;
    const event = { type: cabinDeadlineEvent(last.snapshot), at: last.status.dueAt } as CabinEvent;
    const effectsBefore = effects;
    const snapshot = cabinMachine.transition(last.snapshot, event, scope);
    // A step that tells the world something, as a teleport does, is left to its own time.
    if (effects !== effectsBefore) break;
    last = { snapshot, status: liftStatus(last.status.revision + 1, stateName(snapshot), snapshot.context) };
    steps.push(last);
    if (last.status.leg) break;
    timeline.push(last.status);
  }
  return { from: first.status, steps, timeline };
}

let known: CabinSnapshot | undefined;

/** The cabin chart, which need not work a step out a second time when its deadline comes. */
export const rememberingCabin = Object.assign(Object.create(cabinMachine) as typeof cabinMachine, {
  transition: (...step: Parameters<typeof cabinMachine.transition>) =>
    known ?? cabinMachine.transition(...step),
});

/** Sending is synchronous, so one slot serves every actor. */
export function withKnownOutcome<Result>(outcome: CabinSnapshot | undefined, send: () => Result): Result {
  known = outcome;
  try {
    return send();
  } finally {
    known = undefined;
  }
}
