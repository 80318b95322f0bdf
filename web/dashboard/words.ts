import { listOf } from '../../machines/building/reader/wording';
import type { CompartmentState } from '../../machines/compartment/pose';
import { findStop } from '../../machines/lift/shaft';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { LiftSnapshot, LiftState, ServiceName } from '../../machines/protocol/lift';

const LIFT_WORDS: Record<LiftState, string> = {
  idle: 'Idle',
  moving: 'Moving',
  paused: 'Paused',
  opening: 'Doors opening',
  open: 'Doors open',
  closing: 'Doors closing',
};

export const SERVICE_WORDS: Record<ServiceName, string> = {
  normal: 'Normal',
  independent: 'Independent',
  reserved: 'Reserved',
  fire_recall: 'Fire recall',
  firefighter: 'Firefighter',
  out_of_service: 'Out of service',
};

const NAMED_FLOORS = 3;

export const BOX_WORDS: Record<CompartmentState, string> = {
  closed: 'Closed',
  lowering: 'Lowering',
  doorOpening: 'Door opening',
  open: 'Open',
  doorClosing: 'Door closing',
  raising: 'Raising',
};

export const floorName = (lift: LiftSnapshot, floor: number): string =>
  findStop(lift.floors, floor)?.name ?? String(floor);

/** Such as "its box crate", for the boxes that go wherever a lift goes. */
export function carriedWords(boxes: readonly CompartmentSnapshot[], lift: string): string | undefined {
  const ids = boxes.filter((box) => box.lift === lift).map(({ id }) => id);
  return ids.length > 0 ? `its box${ids.length > 1 ? 'es' : ''} ${listOf(ids, 'and')}` : undefined;
}

export const liftWords = (lift: LiftSnapshot): string =>
  lift.targetFloor === null
    ? LIFT_WORDS[lift.state]
    : `${LIFT_WORDS[lift.state]} ${lift.state === 'paused' ? 'on the way ' : ''}to ${floorName(lift, lift.targetFloor)}`;

/** Whatever keeps the doors from their ordinary cycle. */
export const doorWarnings = ({ doorsHeld, obstructed, nudging, overloaded }: LiftSnapshot): string[] =>
  [
    doorsHeld && 'Doors held',
    overloaded && 'Overloaded',
    nudging ? 'Nudging' : obstructed && 'Obstructed',
  ].filter((warning) => warning !== false);

/** Whatever keeps a lift from ordinary service. */
export function liftWarnings(lift: LiftSnapshot): string[] {
  const { flags, held, service, holder } = lift;
  return [
    service !== 'normal' && SERVICE_WORDS[service] + (holder === null ? '' : ` for ${holder}`),
    ...doorWarnings(lift),
    !flags.powered && 'No power',
    flags.locked && 'Locked',
    !flags.interactionAllowed && 'Buttons off',
    held && 'Held by a box or an edit',
  ].filter((warning) => warning !== false);
}

/** The warnings, and then the locked floors, with which a lift still runs as usual. */
export function liftNotes(lift: LiftSnapshot): string[] {
  const { length } = lift.lockedFloors;
  if (length === 0) return liftWarnings(lift);
  const names = lift.lockedFloors.slice(0, NAMED_FLOORS).map((floor) => floorName(lift, floor));
  const floors =
    length > NAMED_FLOORS ? `${length} floors` : `Floor${length > 1 ? 's' : ''} ${names.join(', ')}`;
  return [...liftWarnings(lift), `${floors} locked`];
}

/** The innermost active states of XState's state value, each by its path. */
function statePaths(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => {
    const paths = statePaths(inner);
    return paths.length > 0 ? paths.map((path) => `${key}.${path}`) : [key];
  });
}

/** Such as "sabotage: stalled". */
export const scriptWords = ({ script }: LiftSnapshot): string | undefined =>
  script ? [script.name, statePaths(script.state).join(', ')].filter(Boolean).join(': ') : undefined;

/** With a true minus sign, and never "−0.00". */
export const decimal = (value: number, digits: number): string =>
  Number(value.toFixed(digits)).toFixed(digits).replace('-', '−');

/** Operators share one identity, and the server tells their tabs apart by a key after `#`. */
export const riderName = (id: string): string => id.replace(/#(\w{3})\w{3}$/, ' $1');
