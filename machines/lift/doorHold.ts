import { isRestricted, type Restricted } from './restrictions';

/** Why doors are kept open. Each is a state of the cabin's chart, and has the words for a refusal. */
export const DOOR_HOLDS = {
  held: 'The doors are held open. Give holdDoors with false first.',
  overloaded: 'The cabin is overloaded, so its doors stay open until the load falls.',
  obstructed: 'Something is in the doorway.',
  waiting: 'The lift waits with its doors open until it is sent somewhere.',
} as const;

export type DoorHold = keyof typeof DOOR_HOLDS;

/** A chart's context has these, and so has a status. */
interface DoorFacts extends Restricted {
  readonly requested: readonly number[];
  readonly doorsHeld?: boolean | undefined;
  readonly overloaded?: boolean | undefined;
  readonly obstructed?: boolean | undefined;
  readonly nudging?: boolean | undefined;
}

export const isHeldByLoad = (lift: DoorFacts): boolean =>
  lift.overloaded === true && !isRestricted(lift, 'ignoresLoad');

export const isWaitingOpen = (lift: DoorFacts): boolean =>
  lift.requested.length === 0 && isRestricted(lift, 'waitsOpen');

/** The strongest thing that keeps open doors open. */
export function doorHold(lift: DoorFacts): DoorHold | null {
  if (lift.doorsHeld) return 'held';
  if (isHeldByLoad(lift)) return 'overloaded';
  if (lift.obstructed && !lift.nudging) return 'obstructed';
  return isWaitingOpen(lift) ? 'waiting' : null;
}
