import type { CabinContext, Direction, HallCall } from './cabinContext';
import { canStopAt, type Leg } from './leg';
import { isRestricted } from './restrictions';
import { stopIndex, type Stop } from './shaft';

/** What decides where a cabin goes next. */
export type PendingStops = Pick<
  CabinContext,
  | 'stops'
  | 'floor'
  | 'requested'
  | 'direction'
  | 'timedTrip'
  | 'diversion'
  | 'hallCalls'
  | 'full'
  | 'restrictions'
  | 'parkAt'
>;

/** A car that is full, or out of its bank, passes its hall calls by. */
export const callsToAnswer = (pending: PendingStops): readonly HallCall[] =>
  pending.full || isRestricted(pending, 'leavesBank') ? [] : pending.hallCalls;

/** Why a stop is wanted, as bits: by a cabin's own button, or by a hall call either way. */
export const WANT = { button: 1, up: 2, down: 4 } as const;

const wantOf = (direction: Direction): number => (direction === 'up' ? WANT.up : WANT.down);
const opposite = (direction: Direction): Direction => (direction === 'up' ? 'down' : 'up');

/**
 * The scheduling rules, on stops by their place in the list. The chart asks them once for each decision, and a
 * dispatcher plays them forward to estimate arrivals.
 */
export class Sweep {
  readonly stops: readonly Stop[];
  readonly wants: number[];
  /** The last stop. */
  index: number;
  direction: Direction;
  /** The stop of a diversion, or else of a timed trip that waits. */
  orderedIndex: number | null;

  constructor(pending: PendingStops) {
    const { stops, floor, requested, direction, timedTrip, diversion } = pending;
    const order = diversion ?? timedTrip;
    this.stops = stops;
    this.wants = new Array<number>(stops.length).fill(0);
    this.index = stopIndex(stops, floor);
    this.direction = direction;
    this.orderedIndex = order && stopIndex(stops, order.floor);
    for (const lit of requested) this.want(stopIndex(stops, lit), WANT.button);
    for (const call of callsToAnswer(pending))
      this.want(stopIndex(stops, call.floor), wantOf(call.direction));
  }

  want(index: number, why: number): void {
    this.wants[index] = (this.wants[index] ?? 0) | why;
  }

  /** Says whether the stop was wanted for that. */
  serve(index: number, why: number): boolean {
    const wanted = this.wants[index] ?? 0;
    this.wants[index] = wanted & ~why;
    return (wanted & why) !== 0;
  }

  /** An ordered stop first. Otherwise LOOK: the nearest request ahead, turning round only when there is none. */
  next(): number | null {
    return this.orderedIndex ?? this.towards(this.direction) ?? this.towards(opposite(this.direction));
  }

  /** The way of the hall call here that goes the way the car will leave. A lit lantern has promised that way. */
  answerable(lantern: Direction | null): Direction | null {
    const { direction, wants, index } = this;
    const calls = (wants[index] ?? 0) & ~WANT.button;
    if (calls === 0 || this.orderedIndex !== null) return null;
    const carriesOn = (calls & wantOf(direction)) !== 0 || this.towards(direction) !== null;
    const leaving = lantern ?? (carriesOn ? direction : opposite(direction));
    return calls & wantOf(leaving) ? leaving : null;
  }

  /** A stop short of the leg's end where the car should now stop, and still can. */
  onTheWay(leg: Leg, now: number): number | null {
    if (leg.timedMs !== null || this.orderedIndex !== null) return null;
    const heightOf = (index: number): number => this.stops[index]?.height ?? leg.to;
    // A car that has turned round began its leg away from its last stop.
    if (heightOf(this.index) !== leg.from) this.index = this.direction === 'up' ? -1 : this.stops.length;
    const isShort = (index: number): boolean => (leg.to - heightOf(index)) * (leg.to - leg.from) > 0;
    const first = this.towards(this.direction, (at) => !isShort(at) || canStopAt(leg, heightOf(at), now));
    return first !== null && isShort(first) ? first : null;
  }

  /**
   * Of the stops ahead that are `possible`: the nearest that is wanted on the way, or else the furthest where
   * the car would turn round.
   */
  private towards(direction: Direction, possible?: (index: number) => boolean): number | null {
    const { wants } = this;
    const step = direction === 'up' ? 1 : -1;
    const onTheWay = WANT.button | wantOf(direction);
    let turn: number | null = null;
    for (let index = this.index + step; index >= 0 && index < wants.length; index += step) {
      const wanted = wants[index] ?? 0;
      if (wanted === 0 || possible?.(index) === false) continue;
      if (wanted & onTheWay) return index;
      turn = index;
    }
    return turn;
  }
}

const floorAt = ({ stops }: PendingStops, index: number | null): number | undefined =>
  index === null ? undefined : stops[index]?.floor;

/** Whether a button or a hall call wants the car at another floor. */
export const isWantedElsewhere = (pending: PendingStops): boolean =>
  pending.requested.length > 0 || callsToAnswer(pending).some((call) => call.floor !== pending.floor);

export const nextFloor = (pending: PendingStops): number =>
  floorAt(pending, new Sweep(pending).next()) ?? pending.parkAt ?? pending.floor;

export function answerableCall(pending: PendingStops, lantern: Direction | null): HallCall | undefined {
  const { hallCalls, floor } = pending;
  if (!hallCalls.some((call) => call.floor === floor)) return undefined;
  const leaving = new Sweep(pending).answerable(lantern);
  return hallCalls.find((call) => call.floor === floor && call.direction === leaving);
}

export const stopOnTheWay = (
  context: PendingStops & Pick<CabinContext, 'leg'>,
  now: number,
): number | undefined => floorAt(context, context.leg && new Sweep(context).onTheWay(context.leg, now));
