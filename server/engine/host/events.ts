import { checkName } from '../../../machines/errors';
import { compartmentSnapshot, type CompartmentSnapshot } from '../../../machines/protocol/compartment';
import { liftSnapshot, type LiftSnapshot } from '../../../machines/protocol/lift';
import { MILESTONES, milestonesBetween, type Milestone } from '../../../machines/protocol/milestones';
import type { RemovalReason } from '../world/entities';
import type { Notice, RiderNotices } from '../world/riders/notices';
import type { HostView, Shown, ShownWorld } from '../world/view';

type RiderEvents = { [Name in keyof RiderNotices]: (detail: RiderNotices[Name]) => void };

export interface ServerEvents extends Record<Milestone, (lift: LiftSnapshot) => void>, RiderEvents {
  /** After every change, adoption included, once it is stored. The snapshot is of the instant of the change. */
  stateChanged: (lift: LiftSnapshot) => void;
  removed: (lift: LiftSnapshot & { readonly reason: RemovalReason }, reason: RemovalReason) => void;
  compartmentChanged: (compartment: CompartmentSnapshot) => void;
  compartmentRemoved: (
    compartment: CompartmentSnapshot & { readonly reason: RemovalReason },
    reason: RemovalReason,
  ) => void;
}

export type Listen = <Name extends keyof ServerEvents>(
  name: Name,
  listener: ServerEvents[Name],
) => () => void;

interface Source {
  readonly kind: Shown['kind'];
  readonly isRemoval: boolean;
}

const SOURCES: Record<keyof ServerEvents, Source | 'riders'> = {
  boarded: 'riders',
  alighted: 'riders',
  riderHit: 'riders',
  riderEliminated: 'riders',
  stateChanged: { kind: 'lift', isRemoval: false },
  ...(Object.fromEntries(MILESTONES.map((name) => [name, { kind: 'lift', isRemoval: false }])) as Record<
    Milestone,
    Source
  >),
  removed: { kind: 'lift', isRemoval: true },
  compartmentChanged: { kind: 'compartment', isRemoval: false },
  compartmentRemoved: { kind: 'compartment', isRemoval: true },
};

export const snapshotOf = (entity: Shown, at: number): LiftSnapshot | CompartmentSnapshot =>
  entity.kind === 'lift'
    ? liftSnapshot(entity.info, entity.status, at)
    : compartmentSnapshot(entity.info, entity.status, at);

/** Compares each state of a lift that is shown with the one shown before it. */
function milestoneWatch(
  milestone: Milestone,
  { lifts }: ShownWorld,
): { isReachedBy(shown: Shown, isRemoved: boolean): boolean } {
  const last = new Map([...lifts].map(([id, { status }]) => [id, status]));
  return {
    isReachedBy({ kind, info: { id }, status }, isRemoved) {
      if (kind !== 'lift') return false;
      const before = last.get(id);
      if (isRemoved) last.delete(id);
      else last.set(id, status);
      return before !== undefined && milestonesBetween(before, status).includes(milestone);
    },
  };
}

/** Listeners run once the world has finished its step, so one that throws or gives commands disturbs nothing. */
export const hostEvents =
  (
    view: HostView,
    onError: (error: unknown) => void,
    onNotice: (hear: (notice: Notice) => void) => () => void,
  ): Listen =>
  (name, listener) => {
    checkName('event', name, SOURCES);
    const callSoon = (...args: unknown[]): void =>
      void Promise.resolve()
        .then(() => (listener as (...given: unknown[]) => unknown)(...args))
        .catch(onError);
    const source: Source | 'riders' = SOURCES[name];
    if (source === 'riders')
      return onNotice((notice) => {
        if (notice.name === name) callSoon(structuredClone(notice.detail));
      });
    const { kind, isRemoval } = source;
    const { world, clock, outbox } = view;
    const { events } = world;
    const milestone = MILESTONES.find((one) => one === name) && milestoneWatch(name as Milestone, world);
    function tell(entity: Shown, at: number, reason?: RemovalReason): void {
      if (entity.kind !== kind) return;
      function call(shown: Shown): void {
        if (milestone && !milestone.isReachedBy(shown, reason !== undefined)) return;
        const snapshot = { ...snapshotOf(shown, at), ...(reason && { reason }) };
        callSoon(snapshot, reason);
      }
      if (outbox) outbox.show(entity, call);
      else call(entity);
    }
    const stops = isRemoval
      ? [events.on('removed', (entity, reason) => tell(entity, clock.now(), reason))]
      : [
          events.on('changed', (entity, at) => tell(entity, at)),
          events.on('added', (entity) => tell(entity, clock.now())),
          milestone && events.on('removed', (entity, reason) => tell(entity, clock.now(), reason)),
          view.keepPrompt?.(),
        ];
    return () => stops.splice(0).forEach((stop) => stop?.());
  };
