import type { HallCall } from '../lift/cabinContext';
import {
  answerableCall,
  isWantedElsewhere,
  nextFloor,
  stopOnTheWay,
  type PendingStops,
} from '../lift/nextStop';
import { arrivalAt, retargetLeg, travelTimeMs } from '../lift/leg';
import type { Profile } from '../lift/profile';
import { stopHeight } from '../lift/shaft';
import type { LiftInfo } from '../protocol/lift';
import type { LiftRecord } from '../protocol/record';
import { sameCall, type Estimate } from './dispatcher';

/** A moment of someone's ride counts for this much of a moment's wait at a landing. */
const RIDE_WEIGHT = 0.3;
/** Where those who call are taken to be going, as a share of the floors ahead: down to the entrance, or part way up. */
const GUESSED_REACH = { up: 0.6, down: 1 } as const;

const travelTimes = new WeakMap<Profile, Map<number, number>>();

function flightMs(profile: Profile, metres: number): number {
  const known = travelTimes.get(profile) ?? new Map<number, number>();
  travelTimes.set(profile, known);
  const ms = known.get(metres) ?? travelTimeMs(profile, metres);
  if (known.size < 4096) known.set(metres, ms);
  return ms;
}

function guessDestination({ stops }: PendingStops, { floor, direction }: HallCall): number {
  const index = stops.findIndex((stop) => stop.floor === floor);
  const ahead = direction === 'up' ? stops.length - 1 - index : -index;
  return (
    stops[index + Math.sign(ahead) * Math.ceil(Math.abs(ahead) * GUESSED_REACH[direction])]?.floor ?? floor
  );
}

function untilDoorsShut(
  { state, dueAt }: LiftRecord,
  { doorDwellMs, doorCloseMs }: Profile,
  now: number,
): number {
  const rest = {
    opening: doorDwellMs + doorCloseMs,
    open: doorCloseMs,
    closing: 0,
    idle: 0,
    moving: 0,
    paused: 0,
  }[state];
  return Math.max(0, (dueAt ?? now) - now) + rest;
}

interface Round {
  readonly answeredMs: Map<HallCall, number>;
  /** The summed time until those now aboard are out. */
  readonly rideMs: number;
}

/** Plays the cabin's own scheduling rules forward until it has answered all of these calls. */
function playRound(
  { floors, tuning }: LiftInfo,
  record: LiftRecord,
  hallCalls: readonly HallCall[],
  now: number,
): Round {
  const { floor, requested, direction, timedTrip, leg, load = 0 } = record;
  let pending: PendingStops = {
    stops: floors,
    floor,
    requested,
    direction,
    timedTrip,
    hallCalls,
    full: false,
    parkAt: null,
  };
  const round = { answeredMs: new Map<HallCall, number>(), rideMs: 0 };
  const aboard = new Set(requested);
  const stopMs = tuning.doorOpenMs + tuning.doorDwellMs + tuning.doorCloseMs;
  let ms = 0;

  function standAt(stop: number, lantern: LiftRecord['lantern'] | null = null): void {
    const isLit = pending.requested.includes(stop);
    if (aboard.delete(stop)) round.rideMs += ms * Math.max(1, load / requested.length);
    pending = { ...pending, floor: stop, requested: pending.requested.filter((lit) => lit !== stop) };
    const call = answerableCall(pending, lantern ?? null);
    if (call) {
      round.answeredMs.set(call, ms);
      const others = pending.hallCalls.filter((other) => other !== call);
      pending = {
        ...pending,
        direction: call.direction,
        hallCalls: others,
        requested: [...pending.requested, guessDestination(pending, call)],
      };
    }
    if (isLit || call) ms += stopMs;
  }

  if (leg) {
    const target = stopOnTheWay({ ...pending, leg }, now) ?? record.target ?? floor;
    ms = Math.max(0, arrivalAt(retargetLeg(leg, stopHeight(floors, target))) - (leg.pausedAt ?? now));
    standAt(target);
  } else {
    standAt(floor, record.lantern);
    ms = Math.max(ms, untilDoorsShut(record, tuning, now));
  }
  for (let legs = 0; legs < 4 * floors.length && (pending.hallCalls.length > 0 || aboard.size > 0); legs++) {
    const next = isWantedElsewhere(pending) ? nextFloor(pending) : pending.floor;
    const metres = stopHeight(floors, next) - stopHeight(floors, pending.floor);
    ms += pending.timedTrip?.travelMs ?? flightMs(tuning, Math.abs(metres));
    pending = {
      ...pending,
      timedTrip: null,
      direction: metres === 0 ? pending.direction : metres > 0 ? 'up' : 'down',
    };
    standAt(next);
  }
  return round;
}

export function estimate(info: LiftInfo, record: LiftRecord, call: HallCall, now: number): Estimate {
  const others = (record.hallCalls ?? []).filter((other) => !sameCall(other, call));
  const [without, including] = [
    playRound(info, record, others, now),
    playRound(info, record, [...others, call], now),
  ];
  const waitOf = ({ answeredMs }: Round): number =>
    others.reduce((sum, other) => sum + (answeredMs.get(other) ?? 0), 0);
  return {
    arrivalMs: including.answeredMs.get(call) ?? Infinity,
    delayMs: waitOf(including) - waitOf(without) + RIDE_WEIGHT * (including.rideMs - without.rideMs),
  };
}
