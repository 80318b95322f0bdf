import type { Reason } from '../protocol/result';
import type { CabinContext, CabinEvent, Divert, Press, Switches } from './cabinContext';
import { DOOR_HOLDS, doorHold } from './doorHold';
import { isRestricted } from './restrictions';
import { findStop } from './shaft';

/** Without a message, the reason's usual words serve. */
export interface Objection {
  readonly reason: Reason;
  readonly message?: string;
}

/** Why the lift's switches (power, lock, interaction) refuse a press, or null if they allow it. */
export function switchRefusal(switches: Switches, byPlayer: boolean): Reason | null {
  if (!switches.powered) return 'unpowered';
  if (byPlayer && switches.locked) return 'locked';
  return byPlayer && !switches.interactionAllowed ? 'interaction_disabled' : null;
}

/** What stops a press or a diversion whatever the cabin is doing: power, a lock, or the floor, in that order. */
export function barOn(context: CabinContext, event: Press | Divert): Objection | null {
  const byPlayer = event.type === 'PRESS' && event.byPlayer === true;
  const reason = switchRefusal(context, byPlayer);
  if (reason) return { reason };
  if (byPlayer && context.lockedFloors.includes(event.floor))
    return { reason: 'locked', message: `Floor ${event.floor} is locked.` };
  return findStop(context.stops, event.floor) ? null : { reason: 'unknown_floor' };
}

function pressObjection(context: CabinContext, event: Press | Divert): Objection | null {
  const { teleportTo, leg, floor, diversion } = context;
  const bar = barOn(context, event);
  if (bar || teleportTo !== null) return bar ?? { reason: 'busy' };
  if (leg || event.floor !== floor) return null;
  if (diversion)
    return {
      reason: 'busy',
      message: `The lift is diverted to floor ${diversion.floor}, and opens nowhere before it.`,
    };
  return isRestricted(context, 'keepsShut')
    ? { reason: 'busy', message: 'The doors of this lift now open only by holdDoors.' }
    : null;
}

function closeObjection(context: CabinContext, byPlayer: boolean): Objection | null {
  const reason = switchRefusal(context, byPlayer);
  if (reason) return { reason };
  const hold = context.doorTo === 1 ? doorHold(context) : null;
  return hold && { reason: 'busy', message: DOOR_HOLDS[hold] };
}

/** Why the cabin refuses the event in any state. Inner states take only events with none, and the root refuses the rest. */
export function objectionTo(context: CabinContext, event: CabinEvent): Objection | null {
  if (event.type === 'PRESS' || event.type === 'DIVERT') return pressObjection(context, event);
  return event.type === 'CLOSE_DOORS' ? closeObjection(context, event.byPlayer ?? false) : null;
}
