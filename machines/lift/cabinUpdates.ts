import { assertEvent } from 'xstate';
import type { CabinContext } from './cabinContext';
import { dutiesAfter, instantOf, type CabinStep } from './cabinGuards';
import { answerableCall, callsToAnswer, nextFloor, stopOnTheWay } from './nextStop';
import { closingPhase, shutPhase } from './doorPhase';
import { arrivalAt, brakeLeg, heightAt, pauseLeg, planLeg, resumeLeg, retargetLeg, type Leg } from './leg';
import { NUDGE_SLOWNESS } from './profile';
import { isRestricted } from './restrictions';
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

const unlessFor = <Order extends { readonly floor: number }>(
  order: Order | null,
  floor: number | null,
): Order | null => (order?.floor === floor ? null : order);

/** What belongs to one trip, and ends with it. */
const NO_TRIP: Update = { target: null, leg: null, diversion: null, hasBraked: false, isParking: false };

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
    timedTrip: unlessFor(context.timedTrip, event.floor),
    diversion: unlessFor(context.diversion, event.floor),
    now: event.at,
  };
}

export const clear = ({ context: { requested, target, diversion, leg }, event }: CabinStep): Update => ({
  requested: requested.filter((floor) => floor === target),
  timedTrip: null,
  diversion: leg && diversion,
  now: event.at,
});

export function depart({ context }: CabinStep): Update {
  const { diversion, timedTrip, requested, parkAt } = context;
  const target = nextFloor(context);
  const leg = planLeg({
    from: stopHeight(context.stops, context.floor),
    to: stopHeight(context.stops, target),
    startedAt: context.now,
    law: context.profile,
    timedMs: (diversion ?? timedTrip)?.travelMs ?? null,
    pausedAt: null,
  });
  return {
    leg,
    since: leg.startedAt,
    dueAt: arrivalAt(leg),
    target,
    direction: leg.to > leg.from ? 'up' : 'down',
    timedTrip: unlessFor(timedTrip, target),
    diversion: diversion && { floor: target, travelMs: null },
    isParking: target === parkAt && requested.length === 0 && callsToAnswer(context).length === 0,
    parkAt: null,
    lantern: null,
  };
}

/** A moving cabin gets its new target here, and the chart then finds the way to it. */
export function divert({ context, event }: CabinStep): Update {
  assertEvent(event, 'DIVERT');
  const { floor, travelMs = null, at } = event;
  return {
    diversion: { floor, travelMs },
    requested: without(context.requested, floor).concat(floor),
    timedTrip: unlessFor(context.timedTrip, floor),
    target: context.leg && floor,
    operatorPaused: false,
    isParking: false,
    now: at,
  };
}

export function giveWay({ context }: CabinStep): Update {
  const wanted = [...context.requested, ...callsToAnswer(context).map(({ floor }) => floor)];
  return {
    isParking: false,
    target: wanted.find((floor) => floor === context.target) ?? wanted[0] ?? context.target,
  };
}

export const runOn = ({ context: { leg, stops, target } }: CabinStep): Update =>
  leg && target !== null ? following(retargetLeg(leg, stopHeight(stops, target))) : {};

export function brake(step: CabinStep): Update {
  const [{ leg }, at] = [step.context, instantOf(step)];
  if (!leg) return {};
  const braked = brakeLeg(leg, at);
  // A cabin that is only creeping stops where it is, and rounding must not date that earlier.
  return { ...following(braked), dueAt: Math.max(at, arrivalAt(braked)), hasBraked: true };
}

/** Plans a new leg from rest, where the cabin now is. It stops on the way for what it could not brake for before. */
export function setOff({ context, event: { at } }: CabinStep): Update {
  const { leg: last, target, stops, profile, diversion } = context;
  if (!last || target === null) return {};
  const [from, to] = [heightAt(last, at), stopHeight(stops, target)];
  const timedMs = from === to ? null : (diversion?.travelMs ?? null);
  const leg = planLeg({ from, to, startedAt: at, law: profile, timedMs, pausedAt: null });
  const direction = from === to ? context.direction : to > from ? 'up' : 'down';
  const nearer = stopOnTheWay({ ...context, leg, direction }, at);
  return {
    ...following(nearer === undefined ? leg : retargetLeg(leg, stopHeight(stops, nearer))),
    target: nearer ?? target,
    direction,
    diversion: diversion && { floor: target, travelMs: null },
    hasBraked: true,
  };
}

export function retarget({ context: { leg, stops, requested }, event }: CabinStep): Update {
  assertEvent(event, 'PRESS');
  if (!leg) return {};
  const shortened = retargetLeg(leg, stopHeight(stops, event.floor));
  return { target: event.floor, requested: requested.concat(event.floor), ...following(shortened) };
}

type Weighed = Pick<CabinContext, 'profile' | 'capacity' | 'load' | 'sensed'>;

export const isOverloaded = ({ profile, capacity, load, sensed }: Weighed): boolean =>
  profile.holdOnOverload === true && load + (sensed?.riders ?? 0) > capacity;

export function takeDuties({ context, event }: CabinStep): Update {
  const { doorTo, dueAt, lantern, profile, capacity, sensed } = context;
  const { hallCalls, parkAt, load, full } = dutiesAfter(context, event);
  const overloaded = isOverloaded({ profile, capacity, load, sensed });
  const isShut = doorTo === 0 && dueAt === null;
  return { lantern: isShut ? null : lantern, now: event.at, hallCalls, parkAt, load, full, overloaded };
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

export const beginStop = (step: CabinStep): Update => ({ openedAt: instantOf(step), lantern: null });

export const freeze = ({ context: { leg }, event }: CabinStep): Update =>
  leg ? following(pauseLeg(leg, event.at)) : {};

export const unfreeze = ({ context: { leg }, event }: CabinStep): Update =>
  leg ? following(resumeLeg(leg, event.at)) : {};

export const arrive = ({ context }: CabinStep): Update => ({
  floor: context.target ?? context.floor,
  requested: without(context.requested, context.target),
  ...NO_TRIP,
});

export function orderTeleport({ event }: CabinStep): Update {
  assertEvent(event, 'TELEPORT');
  return {
    teleportTo: event.floor,
    parkAt: null,
    requested: [],
    timedTrip: null,
    diversion: null,
    nudging: false,
    operatorPaused: false,
    now: event.at,
  };
}

export const land = ({ context }: CabinStep): Update => ({
  floor: context.teleportTo ?? context.floor,
  teleportTo: null,
  ...NO_TRIP,
  ...shutPhase(context.now),
});

export const markShut = ({ event }: CabinStep): Update => ({
  now: event.at,
  nudging: false,
  ...shutPhase(event.at),
});

/** Fully open, with no end. */
export const standOpen = (step: CabinStep): Update => ({ since: instantOf(step), dueAt: null });

export function awaitNudge(step: CabinStep): Update {
  const { obstructedAt, openedAt, profile } = step.context;
  const dueAt = Math.max(obstructedAt ?? openedAt, openedAt) + (profile.doorNudgeMs ?? 0);
  return { dueAt: Math.max(dueAt, instantOf(step)) };
}

export const startNudging = ({ context, event }: CabinStep): Update => ({
  nudging: true,
  ...closingPhase(
    context,
    { ...context.profile, doorCloseMs: NUDGE_SLOWNESS * context.profile.doorCloseMs },
    event.at,
  ),
});

export function holdDoors({ event }: CabinStep): Update {
  assertEvent(event, 'HOLD_DOORS');
  return { doorsHeld: event.value, now: event.at };
}

/** The game's report and the server's own riders are two sensors, and either is enough. */
export function sense({ context, event }: CabinStep): Update {
  assertEvent(event, ['OBSTRUCT', 'SENSE']);
  const blocked = event.type === 'OBSTRUCT' ? event.value : context.blocked;
  const { riders = 0, inDoorway = false } = event.type === 'SENSE' ? event : (context.sensed ?? {});
  const sensed = riders > 0 || inDoorway ? { riders, inDoorway } : null;
  const obstructed = blocked || inDoorway;
  return {
    blocked,
    sensed,
    obstructed,
    obstructedAt: obstructed ? (context.obstructedAt ?? event.at) : null,
    overloaded: isOverloaded({ ...context, sensed }),
    now: event.at,
  };
}

export function lockFloor({ context, event }: CabinStep): Update {
  assertEvent(event, 'LOCK_FLOOR');
  const others = without(context.lockedFloors, event.floor);
  return { lockedFloors: event.value ? others.concat(event.floor).sort((a, b) => a - b) : others };
}

export function supervise({ context, event }: CabinStep): Update {
  assertEvent(event, 'SUPERVISE');
  const { service = context.service, holder = context.holder, restrictions = context.restrictions } = event;
  const { script = context.script } = event;
  const lantern = isRestricted({ restrictions }, 'leavesBank') ? null : context.lantern;
  return { service, holder, script, restrictions, lantern, now: event.at };
}

export function setAccess({ context, event }: CabinStep): Update {
  assertEvent(event, 'SET_ACCESS');
  return {
    locked: event.locked ?? context.locked,
    interactionAllowed: event.interactionAllowed ?? context.interactionAllowed,
  };
}

/** A leg keeps its own law and a door phase its own deadline, so only the next ones change. */
export function retune({ context, event }: CabinStep): Update {
  assertEvent(event, 'RETUNE');
  return {
    profile: event.profile,
    overloaded: isOverloaded({ ...context, profile: event.profile }),
    now: event.at,
  };
}
