import { assertEvent } from 'xstate';
import type { CabinContext } from './cabinContext';
import { dutiesAfter, type CabinStep } from './cabinGuards';
import { answerableCall, nextFloor, stopOnTheWay } from './nextStop';
import { shutPhase } from './doorPhase';
import { arrivalAt, pauseLeg, planLeg, resumeLeg, retargetLeg, type Leg } from './leg';
import { stopHeight } from './shaft';

type Update = Partial<CabinContext>;

const following = (leg: Leg): Update => ({
  leg,
  since: leg.pausedAt ?? leg.startedAt,
  dueAt: leg.pausedAt === null ? arrivalAt(leg) : null,
});

/** `filter` would leave room for 16 more in a list that the lift then keeps. */
function without(floors: readonly number[], floor: number | null): readonly number[] {
  const index = floor === null ? -1 : floors.indexOf(floor);
  return index < 0 ? floors : floors.toSpliced(index, 1);
}

export function light({ context, event }: CabinStep): Update {
  assertEvent(event, 'PRESS');
  const { floor, travelMs, at } = event;
  return {
    requested: without(context.requested, floor).concat(floor),
    timedTrip: travelMs === undefined ? context.timedTrip : { floor, travelMs },
    now: at,
  };
}

export function unlight({ context, event }: CabinStep): Update {
  assertEvent(event, 'CANCEL');
  return {
    requested: without(context.requested, event.floor),
    timedTrip: context.timedTrip?.floor === event.floor ? null : context.timedTrip,
  };
}

export function depart({ context }: CabinStep): Update {
  const target = nextFloor(context);
  const leg = planLeg({
    from: stopHeight(context.stops, context.floor),
    to: stopHeight(context.stops, target),
    startedAt: context.now,
    law: context.profile,
    timedMs: context.timedTrip?.travelMs ?? null,
    pausedAt: null,
  });
  return {
    leg,
    since: leg.startedAt,
    dueAt: arrivalAt(leg),
    target,
    direction: leg.to > leg.from ? 'up' : 'down',
    timedTrip: null,
    parkAt: null,
    lantern: null,
  };
}

export function retarget({ context: { leg, stops, requested }, event }: CabinStep): Update {
  assertEvent(event, 'PRESS');
  if (!leg) return {};
  const shortened = retargetLeg(leg, stopHeight(stops, event.floor));
  return { target: event.floor, requested: requested.concat(event.floor), ...following(shortened) };
}

export function takeDuties({ context, event }: CabinStep): Update {
  const isShut = context.doorTo === 0 && context.dueAt === null;
  return { lantern: isShut ? null : context.lantern, now: event.at, ...dutiesAfter(context, event) };
}

export function stopForCall({ context, event }: CabinStep): Update {
  const [{ leg, stops }, target] = [context, stopOnTheWay(context, event.at)];
  return leg && target !== undefined
    ? { target, ...following(retargetLeg(leg, stopHeight(stops, target))) }
    : {};
}

export function answer({ context }: CabinStep): Update {
  const call = answerableCall(context, context.lantern);
  if (!call) return {};
  return {
    hallCalls: context.hallCalls.filter((other) => other !== call),
    lantern: call.direction,
    direction: call.direction,
  };
}

/** The doors' done event has no time, and a hall call can open them again straight from it. */
export const instantOf = ({ context, event }: CabinStep): number =>
  (event.at as number | undefined) ?? context.now;

export const beginStop = (step: CabinStep): Update => ({ openedAt: instantOf(step), lantern: null });

export const freeze = ({ context: { leg }, event }: CabinStep): Update =>
  leg ? following(pauseLeg(leg, event.at)) : {};

export const unfreeze = ({ context: { leg }, event }: CabinStep): Update =>
  leg ? following(resumeLeg(leg, event.at)) : {};

export const arrive = ({ context }: CabinStep): Update => ({
  floor: context.target ?? context.floor,
  requested: without(context.requested, context.target),
  target: null,
  leg: null,
});

export function orderTeleport({ event }: CabinStep): Update {
  assertEvent(event, 'TELEPORT');
  return {
    teleportTo: event.floor,
    parkAt: null,
    requested: [],
    timedTrip: null,
    operatorPaused: false,
    now: event.at,
  };
}

export const land = ({ context }: CabinStep): Update => ({
  floor: context.teleportTo ?? context.floor,
  teleportTo: null,
  target: null,
  leg: null,
  ...shutPhase(context.now),
});

export const markShut = ({ event }: CabinStep): Update => ({ now: event.at, ...shutPhase(event.at) });

export function setAccess({ context, event }: CabinStep): Update {
  assertEvent(event, 'SET_ACCESS');
  return {
    locked: event.locked ?? context.locked,
    interactionAllowed: event.interactionAllowed ?? context.interactionAllowed,
  };
}

/** A leg keeps its own law and a door phase its own deadline, so only the next ones change. */
export function retune({ event }: CabinStep): Update {
  assertEvent(event, 'RETUNE');
  return { profile: event.profile };
}
