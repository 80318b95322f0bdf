import type { CabinContext, CabinEvent, Duties, Press } from './cabinContext';
import { objectionTo } from './cabinRefusals';
import { doorHold, isHeldByLoad, isWaitingOpen, type DoorHold } from './doorHold';
import { brakeLeg, canStopAt, isSameMotion } from './leg';
import { answerableCall, callsToAnswer, isWantedElsewhere, stopOnTheWay } from './nextStop';
import { isRestricted } from './restrictions';
import { findStop, stopHeight } from './shaft';

export interface CabinStep {
  readonly context: CabinContext;
  readonly event: CabinEvent;
}

type Guard = (step: CabinStep) => boolean;

/** The doors' done event has no time, and a hall call can open them again straight from it. */
export const instantOf = ({ context, event }: CabinStep): number =>
  (event.at as number | undefined) ?? context.now;

const isAdmitted: Guard = ({ context, event }) => objectionTo(context, event) === null;

const ofAdmittedPress =
  (test: (context: CabinContext, press: Press) => boolean): Guard =>
  ({ context, event }) =>
    event.type === 'PRESS' && objectionTo(context, event) === null && test(context, event);

/** For a press, or a diversion, which is a plain press at the floor where the cabin stands. */
const isThisFloor: Guard = (step) =>
  'floor' in step.event && !step.context.leg && step.event.floor === step.context.floor && isAdmitted(step);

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

/** The leg does not end at the target, or a timed diversion has yet to begin its own. */
export const isOffCourse = ({
  leg,
  target,
  stops,
  diversion,
}: Pick<CabinContext, 'leg' | 'target' | 'stops' | 'diversion'>): boolean =>
  leg !== null && target !== null && (leg.to !== stopHeight(stops, target) || !!diversion?.travelMs);

const isDoorHold =
  (hold: DoorHold): Guard =>
  ({ context }) =>
    doorHold(context) === hold;

const isNoLonger =
  (hold: DoorHold): Guard =>
  ({ context }) =>
    doorHold(context) !== hold;

const mayNudge = (context: CabinContext): boolean =>
  context.profile.doorNudgeMs !== undefined && isWantedElsewhere(context);

const mustOpen = (context: CabinContext): boolean =>
  context.powered &&
  (context.doorsHeld ||
    ((isHeldByLoad(context) || isWaitingOpen(context)) && !isRestricted(context, 'keepsShut')));

export const cabinGuards = {
  isBarred: (step) => !isAdmitted(step),
  isAdmitted,
  isThisFloor,
  mayHoldDoors: (step) => isThisFloor(step) && !isHoldLimitReached(step.context, step.event.at),
  isTimedTrip: ofAdmittedPress((_, press) => press.travelMs !== undefined),
  isSecondTimedTrip: ofAdmittedPress(
    (context, press) => press.travelMs !== undefined && context.timedTrip !== null,
  ),
  isLitAlready: ofAdmittedPress(
    (context, press) => press.travelMs === undefined && context.requested.includes(press.floor),
  ),
  canStopOnTheWay: ofAdmittedPress(
    ({ leg, stops, requested, diversion }, press) =>
      !diversion &&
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
    !context.held &&
    !isRestricted(context, 'holdsLift') &&
    !isHeldByLoad(context) &&
    !mustOpen(context),
  isCalledHere: ({ context }) => {
    const call =
      context.powered && !isRestricted(context, 'keepsShut') ? answerableCall(context, null) : undefined;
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
    if (isRestricted(context, 'keepsShut')) return true;
    return !context.requested.includes(floor) && !answerableCall({ ...context, floor }, null);
  },
  isTeleportDue: ({ context }) => context.teleportTo !== null,
  isOperatorPaused: ({ context }) => context.operatorPaused,
  isOnlyOperatorPause: ({ context }) => context.operatorPaused && context.powered,
  isOnlyOutage: ({ context }) => !context.operatorPaused,
  hasWaitingFloors: ({ context }) => context.requested.some((floor) => floor !== context.target),
  changesHold: ({ context, event }) => event.type === 'HOLD_DOORS' && event.value !== context.doorsHeld,
  changesObstruction: ({ context, event }) => event.type === 'OBSTRUCT' && event.value !== context.blocked,
  isBrakingAlready: (step) =>
    !!step.context.leg && brakeLeg(step.context.leg, instantOf(step)) === step.context.leg,
  mustGiveWay: ({ context }) =>
    context.isParking && (context.requested.length > 0 || callsToAnswer(context).length > 0),
  canRunOn: (step) => {
    const { leg, target, stops, diversion } = step.context;
    if (!leg || target === null || !isOffCourse(step.context) || diversion?.travelMs) return false;
    return isSameMotion(leg, stopHeight(stops, target), instantOf(step));
  },
  isOffCourse: ({ context }) => isOffCourse(context),
  isBrakingForTarget: ({ context }) => !context.operatorPaused && !isOffCourse(context),
  mayLeaveAtOnce: (step) => {
    const { context, event } = step;
    if (event.type !== 'DIVERT' || event.floor === context.floor || context.nudging) return false;
    return isAdmitted(step) && doorHold({ ...context, requested: [event.floor] }) === null;
  },
  mustOpen: ({ context }) => mustOpen(context),
  mustReopen: ({ context }) => doorHold(context) !== null && context.teleportTo === null,
  isHeld: isDoorHold('held'),
  isOverloaded: isDoorHold('overloaded'),
  isObstructed: isDoorHold('obstructed'),
  isWaiting: isDoorHold('waiting'),
  isNotHeld: isNoLonger('held'),
  isNotOverloaded: isNoLonger('overloaded'),
  isNotObstructed: isNoLonger('obstructed'),
  isNotWaiting: isNoLonger('waiting'),
  isSentOff: ({ context }) => doorHold(context) === null && context.requested.length > 0,
  mayNudge: ({ context }) => mayNudge(context),
  mayNotNudge: ({ context }) => doorHold(context) !== 'obstructed' || !mayNudge(context),
} satisfies Record<string, Guard>;
