import { pointAt, stopHeight } from '../../machines/lift/shaft';
import type { ClientLift } from './clientLift';
import type { KnownLift } from './following';
import type { CabinStop, Projection } from './projection';

/** One thing to tell a game's object. Its key stays the same for as long as the object need not hear it again. */
export interface Cue {
  readonly key: string;
  play<Body>(projection: Projection<Body>, body: Body): void;
}

function stopOf({ floors, shaft }: ClientLift, floor: number, height = stopHeight(floors, floor)): CabinStop {
  return { floor, height, position: pointAt(shaft, height) };
}

function cabinCue({ status: { leg } }: KnownLift, lift: ClientLift): Cue {
  const { activeFloor, targetFloor, travelMs, remainingMs, height, cabinPosition: position } = lift;
  const key = JSON.stringify(['cabin', lift.shaft, leg ?? [activeFloor, height]]);
  if (!leg || targetFloor === null)
    return { key, play: (game, body) => game.align(body, stopOf(lift, activeFloor), lift) };
  if (leg.pausedAt !== null)
    return { key, play: (game, body) => game.pause(body, { height, position }, lift) };
  const [from, to] = [stopOf(lift, activeFloor, leg.from), stopOf(lift, targetFloor, leg.to)];
  const move = { from, to, travelMs, elapsedMs: travelMs - remainingMs, remainingMs };
  return { key, play: (game, body) => game.move(body, move, lift) };
}

function doorCue({ status }: KnownLift, lift: ClientLift, now: number): Cue {
  const { doorFrom, doorTo, dueAt } = status;
  const endsAt = doorFrom === doorTo ? null : dueAt;
  const doors = {
    open: doorTo === 1,
    openness: lift.doorOpenness,
    remainingMs: Math.max(0, (endsAt ?? now) - now),
    sides: lift.openSides,
  };
  return {
    key: JSON.stringify(['doors', doorTo, endsAt, doors.sides]),
    play: (game, body) => game.doors(body, doors, lift),
  };
}

/** Ordered so that a game never moves a cabin whose doors it was last told to open. */
export function cuesOf(known: KnownLift, lift: ClientLift, now: number): Cue[] {
  const [cabin, doors] = [cabinCue(known, lift), doorCue(known, lift, now)];
  return lift.flags.doorsClosed ? [doors, cabin] : [cabin, doors];
}
