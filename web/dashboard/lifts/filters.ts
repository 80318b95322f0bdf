import { namesEntity } from '../../../machines/building/entityHex';
import type { LiftSnapshot } from '../../../machines/protocol/lift';
import { doorWarnings, SERVICE_WORDS } from '../words';

export interface StateFilter {
  readonly label: string;
  readonly matches: (lift: LiftSnapshot) => boolean;
  /** These lifts are going nowhere, so a count above zero stands out. */
  readonly isStuck?: boolean;
  /** Offered only while some lift matches, since most buildings never have one. */
  readonly isRare?: boolean;
}

export const ANY_STATE: StateFilter = { label: 'All', matches: () => true };

export const STATE_FILTERS: readonly StateFilter[] = [
  ANY_STATE,
  { label: 'Moving', matches: ({ state }) => state === 'moving' },
  { label: 'Doors', matches: ({ flags }) => !flags.doorsClosed },
  { label: 'Idle', matches: ({ state }) => state === 'idle' },
  { label: 'Locked', matches: ({ flags }) => flags.locked || !flags.interactionAllowed },
  { label: 'Paused', matches: ({ state }) => state === 'paused', isStuck: true },
  { label: 'Held', matches: ({ held }) => held, isStuck: true },
  { label: 'No power', matches: ({ flags }) => !flags.powered, isStuck: true },
  ...Object.entries(SERVICE_WORDS)
    .filter(([name]) => name !== 'normal')
    .map(([name, label]) => ({
      label,
      matches: ({ service }: LiftSnapshot) => service === name,
      isStuck: name === 'fire_recall' || name === 'out_of_service',
      isRare: true,
    })),
  ...['Doors held', 'Obstructed', 'Nudging', 'Overloaded'].map((label) => ({
    label,
    matches: (lift: LiftSnapshot) => doorWarnings(lift).includes(label),
    isStuck: label !== 'Nudging',
    isRare: true,
  })),
  { label: 'Floors locked', matches: ({ lockedFloors }) => lockedFloors.length > 0, isRare: true },
];

export const isStuck = (lift: LiftSnapshot): boolean =>
  STATE_FILTERS.some((filter) => filter.isStuck && filter.matches(lift));

/** The lifts of `bucket` whose id, bank, owner or entity holds every word of `query`. */
export function searchLifts(
  lifts: readonly LiftSnapshot[],
  query: string,
  bucket: number | null,
): LiftSnapshot[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return lifts.filter(
    (lift) =>
      (bucket === null || lift.bucket === bucket) &&
      words.every(
        (word) =>
          namesEntity(word, lift.engineEntity) ||
          [lift.id, lift.bank, lift.owner, lift.engineEntity].some((text) =>
            text?.toLowerCase().includes(word),
          ),
      ),
  );
}
