import { shallowRef, watch, type Ref } from 'vue';
import type { CompartmentSnapshot } from '../../../machines/protocol/compartment';
import type { LiftSnapshot } from '../../../machines/protocol/lift';
import type { Client } from '../../client/api';
import type { Subject } from '../subject';

/** Every lift and box as it was at its last update: right for states and flags, and stale for motion. */
export interface Roster {
  readonly lifts: readonly LiftSnapshot[];
  readonly compartments: readonly CompartmentSnapshot[];
}

const RENEW_MS = 250;

export const findSubject = (
  roster: Roster,
  { kind, id }: Subject,
): LiftSnapshot | CompartmentSnapshot | undefined =>
  (kind === 'lift' ? roster.lifts : roster.compartments).find((entry) => entry.id === id);

export const bucketsOf = (entries: readonly { bucket: number }[]): number[] =>
  [...new Set(entries.map(({ bucket }) => bucket))].sort((a, b) => a - b);

/** Keeps the snapshots that updates bring anyway, and publishes changes of state a few times a second. */
export function useRoster(source: () => Client): Readonly<Ref<Roster>> {
  const roster = shallowRef<Roster>({ lifts: [], compartments: [] });
  watch(
    source,
    (client, _previous, onCleanup) => {
      const lifts = new Map<string, LiftSnapshot>(client.lifts.all().map((lift) => [lift.id, lift]));
      const boxes = new Map(client.compartments.all().map((box) => [box.id, box]));
      let timer: ReturnType<typeof setTimeout> | undefined;
      const publish = (): void => {
        timer = undefined;
        roster.value = { lifts: [...lifts.values()], compartments: [...boxes.values()] };
      };
      const noting =
        <Entry>(change: (entry: Entry) => unknown, isUrgent: boolean) =>
        (entry: Entry): void => {
          change(entry);
          if (isUrgent) clearTimeout(timer);
          if (isUrgent || timer === undefined) timer = setTimeout(publish, isUrgent ? 0 : RENEW_MS);
        };
      const keepLift = (lift: LiftSnapshot): unknown => lifts.set(lift.id, lift);
      const keepBox = (box: CompartmentSnapshot): unknown => boxes.set(box.id, box);
      const stops = [
        client.on('streamedIn', noting(keepLift, true)),
        client.on('updated', noting(keepLift, false)),
        client.on(
          'streamedOut',
          noting(({ id }: LiftSnapshot) => lifts.delete(id), true),
        ),
        client.on('compartmentStreamedIn', noting(keepBox, true)),
        client.on('compartmentUpdated', noting(keepBox, false)),
        client.on(
          'compartmentStreamedOut',
          noting(({ id }: CompartmentSnapshot) => boxes.delete(id), true),
        ),
      ];
      publish();
      onCleanup(() => {
        for (const stop of stops) stop();
        clearTimeout(timer);
      });
    },
    { immediate: true },
  );
  return roster;
}
