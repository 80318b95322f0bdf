import type { Direction, HallCall } from '../lift/cabinContext';
import { arrivalAt, brakeLeg, canStopAt, isSameMotion, travelTimeMs, type Leg } from '../lift/leg';
import { Sweep, WANT } from '../lift/nextStop';
import type { Profile, SpeedLaw } from '../lift/profile';
import { stopIndex } from '../lift/shaft';
import type { LiftInfo } from '../protocol/lift';
import type { LiftRecord } from '../protocol/record';
import { sameCall, type Estimate } from './dispatcher';

/** A moment of someone's ride counts for this much of a moment's wait at a landing. */
const RIDE_WEIGHT = 0.3;
/** Where those who call are taken to be going, as a share of the floors ahead: down to the entrance, or part way up. */
const GUESSED_REACH = { up: 0.6, down: 1 } as const;
/** Marks a stop that someone now aboard waits for, beside the bits of `WANT`. It goes only with a button. */
const ABOARD = 8;
const MAX_KEPT_FLIGHTS = 4096;

const flightTimes = new WeakMap<SpeedLaw, (metres: number) => number>();

function flightTimesUnder(law: SpeedLaw): (metres: number) => number {
  const known = flightTimes.get(law);
  if (known) return known;
  // By the millimetre, since whole numbers are much quicker keys.
  const kept = new Map<number, number>();
  function flightMs(metres: number): number {
    const millimetres = Math.round(Math.abs(metres) * 1000);
    let ms = kept.get(millimetres);
    if (ms === undefined) {
      if (kept.size >= MAX_KEPT_FLIGHTS) kept.clear();
      kept.set(millimetres, (ms = travelTimeMs(law, millimetres / 1000)));
    }
    return ms;
  }
  flightTimes.set(law, flightMs);
  return flightMs;
}

function guessDestination({ index, stops }: Sweep, direction: Direction): number {
  const ahead = direction === 'up' ? stops.length - 1 - index : -index;
  return index + Math.sign(ahead) * Math.ceil(Math.abs(ahead) * GUESSED_REACH[direction]);
}

function doorsShutAt({ state, dueAt, since }: LiftRecord, { doorDwellMs, doorCloseMs }: Profile): number {
  const rest = state === 'opening' ? doorDwellMs + doorCloseMs : state === 'open' ? doorCloseMs : 0;
  return (dueAt ?? since) + rest;
}

/** When a moving car reaches a height. If its leg cannot simply end there, it brakes and sets off again. */
function reachedAt(leg: Leg, height: number, travelMs: number | null | undefined, now: number): number {
  if (height === leg.to && !travelMs) return arrivalAt(leg);
  const flightMs = flightTimesUnder(leg.law);
  if (!travelMs && isSameMotion(leg, height, now)) return leg.startedAt + flightMs(height - leg.from);
  const braked = brakeLeg(leg, now);
  return arrivalAt(braked) + (travelMs ?? flightMs(height - braked.to));
}

/** A sum of times until things happen, in a form that holds whenever the car reaches and leaves its first stop. */
class Waits {
  private atFirstStop = 0;
  private later = 0;
  private laterMs = 0;

  get isEmpty(): boolean {
    return this.atFirstStop + this.later === 0;
  }

  /** `afterLeavingMs` is null at the first stop. */
  add(afterLeavingMs: number | null): void {
    if (afterLeavingMs === null) this.atFirstStop++;
    else [this.later, this.laterMs] = [this.later + 1, this.laterMs + afterLeavingMs];
  }

  totalMs(reachMs: number, leaveMs: number): number {
    return this.atFirstStop * reachMs + this.later * leaveMs + this.laterMs;
  }
}

/** A car's way through all its stops. */
interface Round {
  /** When a moving car reaches its first stop. */
  readonly reachesAt: number;
  /** That stop's height, if it is short of the target. The round holds while the car can still brake for it. */
  readonly shortStop: number | null;
  readonly firstStopMs: number;
  readonly askedCall: Waits;
  readonly otherCalls: Waits;
  readonly rides: Waits;
}

/** Plays the cabin's own scheduling rules forward until it has answered all of these calls. */
function playRound(
  { floors: stops, tuning }: LiftInfo,
  { floor, requested, direction, timedTrip, diversion = null, isParking, leg, target, lantern }: LiftRecord,
  hallCalls: readonly HallCall[],
  asked: HallCall | null,
  now: number,
): Round {
  const sweep = new Sweep({
    stops,
    floor,
    requested,
    direction,
    timedTrip,
    diversion,
    hallCalls,
    full: false,
    restrictions: [],
    parkAt: null,
  });
  for (const lit of requested) sweep.want(stopIndex(stops, lit), ABOARD);
  const [askedCall, otherCalls, rides] = [new Waits(), new Waits(), new Waits()];
  const askedIndex = asked && stopIndex(stops, asked.floor);
  const stopMs = tuning.doorOpenMs + tuning.doorDwellMs + tuning.doorCloseMs;
  const flightMs = flightTimesUnder(tuning);
  const heightOf = (index: number): number => stops[index]?.height ?? 0;
  let unserved = hallCalls.length + requested.length;

  /** Returns how long the car stands there. */
  function standAt(index: number, ms: number | null, promised: Direction | null): number {
    sweep.index = index;
    const isLit = sweep.serve(index, WANT.button);
    if (sweep.serve(index, ABOARD)) {
      rides.add(ms);
      unserved--;
    }
    const way = sweep.answerable(promised);
    if (way) {
      sweep.serve(index, way === 'up' ? WANT.up : WANT.down);
      (index === askedIndex && way === asked?.direction ? askedCall : otherCalls).add(ms);
      sweep.direction = way;
      sweep.want(guessDestination(sweep, way), WANT.button);
      unserved--;
    }
    return isLit || way ? stopMs : 0;
  }

  const short = leg && sweep.onTheWay(leg, now);
  const first = short ?? stopIndex(stops, (isParking ? hallCalls[0]?.floor : undefined) ?? target ?? floor);
  const shortStop = short === null ? null : heightOf(short);
  const reachesAt = leg ? reachedAt(leg, heightOf(first), diversion?.travelMs, now) : -Infinity;
  if (leg) sweep.orderedIndex = null;
  const firstStopMs = standAt(first, null, leg ? null : (lantern ?? null));
  for (let legs = 0, ms = 0; legs < 4 * stops.length && unserved > 0; legs++) {
    const next = sweep.next() ?? sweep.index;
    const metres = heightOf(next) - heightOf(sweep.index);
    ms += (sweep.orderedIndex === null ? null : (diversion ?? timedTrip)?.travelMs) ?? flightMs(metres);
    sweep.orderedIndex = null;
    if (metres !== 0) sweep.direction = metres > 0 ? 'up' : 'down';
    ms += standAt(next, ms, null);
  }
  return { reachesAt, shortStop, firstStopMs, askedCall, otherCalls, rides };
}

const sameItems = <Item>(a: readonly Item[] = [], b: readonly Item[] = []): boolean =>
  a === b || (a.length === b.length && a.every((item, index) => item === b[index]));

/** Door phases and loads change most often, and change no round. */
const hasSameRounds = (a: LiftRecord, b: LiftRecord): boolean =>
  a.leg === b.leg &&
  a.floor === b.floor &&
  a.direction === b.direction &&
  a.lantern === b.lantern &&
  a.timedTrip === b.timedTrip &&
  a.diversion === b.diversion &&
  a.target === b.target &&
  a.isParking === b.isParking &&
  sameItems(a.requested, b.requested) &&
  sameItems(a.hallCalls, b.hallCalls);

/** One car's estimates. A round is played once, and then serves until the car's stops change. */
export class Forecast {
  /** With no call asked about, then for each button: without its call, and with it. */
  private rounds: (Round | undefined)[] = [];

  constructor(
    private info: LiftInfo,
    private record: LiftRecord,
  ) {}

  update(info: LiftInfo, record: LiftRecord): void {
    if (info !== this.info || !hasSameRounds(record, this.record)) this.rounds = [];
    [this.info, this.record] = [info, record];
  }

  estimate(call: HallCall, now: number): Estimate {
    const slot = 1 + 4 * stopIndex(this.info.floors, call.floor) + (call.direction === 'up' ? 0 : 2);
    const isOwn = this.record.hallCalls?.some((own) => sameCall(own, call));
    const [without, including] = [
      this.round(isOwn ? slot : 0, call, false, now),
      this.round(slot + 1, call, true, now),
    ];
    return {
      arrivalMs: including.askedCall.isEmpty ? Infinity : this.totalMs(including, including.askedCall, now),
      delayMs: this.costMs(including, now) - this.costMs(without, now),
    };
  }

  private round(slot: number, call: HallCall, isIncluded: boolean, now: number): Round {
    const { info, record } = this;
    // Where a parking car could turn round changes by the moment.
    const kept = record.isParking ? undefined : this.rounds[slot];
    if (kept && (kept.shortStop === null || (record.leg && canStopAt(record.leg, kept.shortStop, now))))
      return kept;
    const calls = (record.hallCalls ?? []).filter((other) => !sameCall(other, call));
    if (isIncluded) calls.push(call);
    return (this.rounds[slot] = playRound(info, record, calls, isIncluded ? call : null, now));
  }

  private costMs(round: Round, now: number): number {
    const { load = 0, requested } = this.record;
    const peoplePerStop = Math.max(1, load / (requested.length || 1));
    return (
      this.totalMs(round, round.otherCalls, now) +
      RIDE_WEIGHT * peoplePerStop * this.totalMs(round, round.rides, now)
    );
  }

  private totalMs({ reachesAt, firstStopMs }: Round, waits: Waits, now: number): number {
    const { info, record } = this;
    const reachMs = Math.max(0, reachesAt - now);
    const leaveMs = record.leg
      ? reachMs + firstStopMs
      : Math.max(firstStopMs, doorsShutAt(record, info.tuning) - now);
    return waits.totalMs(reachMs, leaveMs);
  }
}
