import type { Reason } from '../protocol/result';
import type { CabinContext, CabinEvent, Duties, Press, Switches } from './cabinContext';
import { answerableCall, isWantedElsewhere, stopOnTheWay } from './nextStop';
import { canStopAt } from './leg';
import { findStop, stopHeight } from './shaft';

export interface CabinStep {
  readonly context: CabinContext;
  readonly event: CabinEvent;
}

type Guard = (step: CabinStep) => boolean;

/** Why the lift's switches (power, lock, interaction) refuse a press, or null if they allow it. */
export function switchRefusal(switches: Switches, byPlayer: boolean): Reason | null {
  if (!switches.powered) return 'unpowered';
  if (byPlayer && switches.locked) return 'locked';
  return byPlayer && !switches.interactionAllowed ? 'interaction_disabled' : null;
}

/** What stops a press whatever the cabin is doing, in the order of precedence. */
export function pressRefusal(context: CabinContext, press: Press): Reason | null {
  const switchedOff = switchRefusal(context, press.byPlayer ?? false);
  if (switchedOff) return switchedOff;
  if (!findStop(context.stops, press.floor)) return 'unknown_floor';
  return context.teleportTo === null ? null : 'busy';
}

/** Inner states see an event first. They take only presses with no `pressRefusal`, and the root refuses the rest. */
const ofAdmittedPress =
  (test: (context: CabinContext, press: Press) => boolean): Guard =>
  ({ context, event }) =>
    event.type === 'PRESS' && pressRefusal(context, event) === null && test(context, event);

const isHoldLimitReached = (context: CabinContext, now: number): boolean =>
  isWantedElsewhere(context) && now - context.openedAt >= context.profile.doorHoldLimitMs;

/** What a `DISPATCH` leaves the car to do, less any floor that it lacks. */
export function dutiesAfter(context: CabinContext, event: CabinEvent): Duties {
  const {
    hallCalls = context.hallCalls,
    parkAt = context.parkAt,
    load = context.load,
    full = context.full,
  }: Partial<Duties> = event.type === 'DISPATCH' ? event : {};
  const exists = (floor: number | null): boolean => floor !== null && !!findStop(context.stops, floor);
  return {
    hallCalls: hallCalls.filter(({ floor }) => exists(floor)),
    parkAt: exists(parkAt) ? parkAt : null,
    load,
    full,
  };
}

const withDuties = (context: CabinContext, event: CabinEvent): CabinContext => ({
  ...context,
  ...dutiesAfter(context, event),
});

export const cabinGuards = {
  isBarred: ({ context, event }) => event.type === 'PRESS' && pressRefusal(context, event) !== null,
  isThisFloor: ofAdmittedPress((context, press) => press.floor === context.floor),
  mayHoldDoors: ofAdmittedPress(
    (context, press) => press.floor === context.floor && !isHoldLimitReached(context, press.at),
  ),
  isTimedTrip: ofAdmittedPress((_, press) => press.travelMs !== undefined),
  isSecondTimedTrip: ofAdmittedPress(
    (context, press) => press.travelMs !== undefined && context.timedTrip !== null,
  ),
  isLitAlready: ofAdmittedPress(
    (context, press) => press.travelMs === undefined && context.requested.includes(press.floor),
  ),
  canStopOnTheWay: ofAdmittedPress(
    ({ leg, stops, requested }, press) =>
      leg?.timedMs === null &&
      !requested.includes(press.floor) &&
      canStopAt(leg, stopHeight(stops, press.floor), press.at),
  ),
  isKnownFloor: ({ context, event }) =>
    'floor' in event && findStop(context.stops, event.floor) !== undefined,
  isLit: ({ context, event }) => 'floor' in event && context.requested.includes(event.floor),
  isTarget: ({ context, event }) => 'floor' in event && event.floor === context.target,
  isFreeToLeave: ({ context }) =>
    (isWantedElsewhere(context) || (context.parkAt ?? context.floor) !== context.floor) &&
    context.powered &&
    !context.held,
  isCalledHere: ({ context }) => {
    const call = context.powered ? answerableCall(context, null) : undefined;
    // Opening again the same way, with others waiting, would get round the hold limit.
    return call !== undefined && !(call.direction === context.lantern && isWantedElsewhere(context));
  },
  canAnswerNow: ({ context, event }) => {
    const told = withDuties(context, event);
    const mayReopen = told.powered && told.teleportTo === null && !isHoldLimitReached(told, event.at);
    return mayReopen && answerableCall(told, told.lantern) !== undefined;
  },
  isCalledOnTheWay: ({ context, event }) => stopOnTheWay(withDuties(context, event), event.at) !== undefined,
  isPassing: ({ context }) => {
    const floor = context.target ?? context.floor;
    return !context.requested.includes(floor) && !answerableCall({ ...context, floor }, null);
  },
  isTeleportDue: ({ context }) => context.teleportTo !== null,
  isOperatorPaused: ({ context }) => context.operatorPaused,
  isOnlyOperatorPause: ({ context }) => context.operatorPaused && context.powered,
  isOnlyOutage: ({ context }) => !context.operatorPaused,
} satisfies Record<string, Guard>;
