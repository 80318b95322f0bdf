import { createActor, type Actor } from 'xstate';
import type { LiftDefinition } from '../../../machines/building/building';
import { shared, withSharedParts } from '../../../machines/building/shared';
import type { EntityInfo } from '../../../machines/workbench/inspection/feed';
import { initialCabin, type CabinInput } from '../../../machines/lift/cabinContext';
import { chartsIn, unsentOf, type LiftRecord, type StoredCharts } from '../../../machines/protocol/record';
import { cabinMachine } from '../../../machines/lift/cabin';
import type { Profile } from '../../../machines/lift/profile';
import { stateName, stateValue, type CabinSnapshot } from '../../../machines/lift/stateNames';
import type { LiftInfo, LiftStatus } from '../../../machines/protocol/lift';
import { liftStatus } from '../../../machines/protocol/liftStatus';
import { ChartEntity, type Outcome } from './chartEntity';
import { cabinDeadlineEvent, foresee, rememberingCabin, withKnownOutcome, type Foresight } from './foresight';

/** A lift begins where a record left off, or idle. */
type LiftStart = LiftRecord | (CabinInput & { readonly revision: number });

function cabinActor(info: LiftInfo, start: LiftStart): Actor<typeof cabinMachine> {
  const { floors: stops, tuning: profile, capacity } = info;
  if (!('state' in start)) {
    const input = { stops, profile, capacity, floor: info.initialFloor, ...start };
    return createActor(rememberingCabin, { input });
  }
  const fresh = initialCabin({ stops, profile, capacity, floor: info.initialFloor, at: start.since });
  const kept = Object.entries(start).filter(([key]) => key in fresh);
  const leg = start.leg && { ...start.leg, law: shared(start.leg.law) };
  const context = { ...fresh, ...Object.fromEntries(kept), leg };
  const snapshot = cabinMachine.resolveState({ value: stateValue(start.state, context), context });
  return createActor(rememberingCabin, { input: undefined, snapshot });
}

export const liftInfo = (definition: LiftDefinition, owner: string, tuning: Profile): LiftInfo =>
  // Not a spread: with keys added after one, V8 gives each object a hidden class of its own.
  Object.assign(withSharedParts(definition), { owner, tuning });

export class Lift extends ChartEntity<typeof cabinMachine, LiftStatus> {
  readonly kind = 'lift';
  /** Its load is simulated traffic, which a restart does not bring back. */
  hasSimulatedLoad = false;
  /** The charts that run above the cabin's, as they are stored. Most lifts have none. */
  charts: StoredCharts | null = null;
  /** How many feeds follow its actor. They must see each transition being taken. */
  inspectors = 0;
  private foresight: Foresight | null = null;
  /** The foreseen status of the deadline that is firing. */
  private expected: LiftStatus | null = null;

  constructor(
    public info: LiftInfo,
    start: LiftStart,
  ) {
    super(cabinActor(info, start), start.revision);
    if ('state' in start) this.charts = chartsIn(start);
  }

  get record(): LiftRecord {
    return Object.assign(this.cabinRecord, this.charts);
  }

  /** The charts above the cabin's are left out: a feed has those only if it asks for them. */
  get inspected(): { entity: EntityInfo; record: LiftRecord } {
    return { entity: { kind: this.kind, info: this.info }, record: this.cabinRecord };
  }

  /** The states that it will go through by itself. Those that come true are these very objects. */
  get timeline(): readonly LiftStatus[] | undefined {
    // Its revisions are not yet those that a restart would reach.
    if (this.unstoredRevisions > 0) return undefined;
    const { status } = this;
    if (this.foresight?.from !== status)
      this.foresight = foresee({ snapshot: this.actor.getSnapshot(), status });
    const { timeline } = this.foresight;
    return timeline.length > 0 ? timeline : undefined;
  }

  override expire(at: number): Outcome {
    const { foresight } = this;
    const step = foresight?.from === this.status ? foresight.steps[0] : undefined;
    this.foresight = null;
    if (!foresight || !step) return super.expire(at);
    const { steps, timeline } = foresight;
    if (steps.length > 1)
      this.foresight = { from: step.status, steps: steps.slice(1), timeline: timeline.slice(1) };
    this.expected = step.status;
    return withKnownOutcome(this.inspectors > 0 ? undefined : step.snapshot, () => super.expire(at));
  }

  /** Starts the chart again among the floors of the present `info`, as a restart with a changed file does. */
  refit({
    floor,
    requested,
    timedTrip,
    hallCalls = [],
    lockedFloors = [],
    diversion = null,
  }: LiftRecord): void {
    const { value, context } = this.actor.getSnapshot();
    this.restart(value, {
      ...context,
      stops: this.info.floors,
      profile: this.info.tuning,
      capacity: this.info.capacity,
      floor,
      requested,
      timedTrip,
      hallCalls,
      lockedFloors,
      diversion,
      full: context.load >= this.info.capacity,
    });
  }

  private get cabinRecord(): LiftRecord {
    return Object.assign({}, this.status, unsentOf(this.actor.getSnapshot().context));
  }

  protected override deadlineEvent(): string | undefined {
    return cabinDeadlineEvent(this.actor.getSnapshot());
  }

  protected describe(snapshot: CabinSnapshot, revision: number): LiftStatus {
    const { expected } = this;
    this.expected = null;
    return expected ?? liftStatus(revision, stateName(snapshot), snapshot.context);
  }
}
