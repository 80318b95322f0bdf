import { createActor, type Actor } from 'xstate';
import type { LiftDefinition } from '../../../machines/building/building';
import { shared, withSharedParts } from '../../../machines/building/shared';
import type { EntityInfo } from '../../../machines/workbench/inspection/feed';
import { initialCabin, type CabinInput } from '../../../machines/lift/cabinContext';
import { chartsIn, unsentOf, type LiftRecord, type StoredCharts } from '../../../machines/protocol/record';
import { cabinMachine } from '../../../machines/lift/cabin';
import type { Profile } from '../../../machines/lift/profile';
import { innermostState, stateName, stateValue, type CabinSnapshot } from '../../../machines/lift/stateNames';
import type { LiftInfo, LiftStatus } from '../../../machines/protocol/lift';
import { liftStatus } from '../../../machines/protocol/liftStatus';
import { ChartEntity } from './chartEntity';

/** A lift begins where a record left off, or idle. */
type LiftStart = LiftRecord | (CabinInput & { readonly revision: number });

function cabinActor(info: LiftInfo, start: LiftStart): Actor<typeof cabinMachine> {
  const { floors: stops, tuning: profile, capacity } = info;
  if (!('state' in start)) {
    const input = { stops, profile, capacity, floor: info.initialFloor, ...start };
    return createActor(cabinMachine, { input });
  }
  const fresh = initialCabin({ stops, profile, capacity, floor: info.initialFloor, at: start.since });
  const kept = Object.entries(start).filter(([key]) => key in fresh);
  const leg = start.leg && { ...start.leg, law: shared(start.leg.law) };
  const context = { ...fresh, ...Object.fromEntries(kept), leg };
  const snapshot = cabinMachine.resolveState({ value: stateValue(start.state, context), context });
  return createActor(cabinMachine, { input: undefined, snapshot });
}

export const liftInfo = (definition: LiftDefinition, owner: string, tuning: Profile): LiftInfo =>
  // Not a spread: with keys added after one, V8 gives each object a hidden class of its own.
  Object.assign(withSharedParts(definition), { owner, tuning });

/** What the chart's `meta` names for each state, as it is first met. */
const deadlineEvents = new Map<string, string | undefined>();

export class Lift extends ChartEntity<typeof cabinMachine, LiftStatus> {
  readonly kind = 'lift';
  /** Its load is simulated traffic, which a restart does not bring back. */
  hasSimulatedLoad = false;
  /** The charts that run above the cabin's, as they are stored. Most lifts have none. */
  charts: StoredCharts | null = null;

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
    const state = innermostState(this.actor.getSnapshot());
    if (!deadlineEvents.has(state)) deadlineEvents.set(state, super.deadlineEvent());
    return deadlineEvents.get(state);
  }

  protected describe(snapshot: CabinSnapshot, revision: number): LiftStatus {
    return liftStatus(revision, stateName(snapshot), snapshot.context);
  }
}
