import type { CabinContext, Direction, HallCall } from './cabinContext';
import { canStopAt } from './leg';
import { stopIndex, type Stop } from './shaft';

/** What decides where a cabin goes next. A dispatcher plays these same rules forward to estimate arrivals. */
export type PendingStops = Pick<
  CabinContext,
  'stops' | 'floor' | 'requested' | 'direction' | 'timedTrip' | 'hallCalls' | 'full' | 'parkAt'
>;

const opposite = (direction: Direction): Direction => (direction === 'up' ? 'down' : 'up');

/** A full car passes its hall calls by. */
const hasCall = ({ hallCalls, full }: PendingStops, floor: number, direction: Direction): boolean =>
  !full && hallCalls.some((call) => call.floor === floor && call.direction === direction);

/**
 * Of the stops ahead that are `possible`: the nearest that is wanted on the way, or else the furthest where
 * the car would turn round.
 */
function stopTowards(
  pending: PendingStops,
  direction: Direction,
  possible?: (stop: Stop) => boolean,
): Stop | undefined {
  const { stops, floor, requested } = pending;
  const step = direction === 'up' ? 1 : -1;
  let turn: Stop | undefined;
  for (let index = stopIndex(stops, floor) + step, stop; (stop = stops[index]); index += step) {
    const isOnTheWay = requested.includes(stop.floor) || hasCall(pending, stop.floor, direction);
    if (!isOnTheWay && !hasCall(pending, stop.floor, opposite(direction))) continue;
    if (possible && !possible(stop)) continue;
    if (isOnTheWay) return stop;
    turn = stop;
  }
  return turn;
}

/** Whether a button or a hall call wants the car at another floor. */
export const isWantedElsewhere = ({ requested, hallCalls, full, floor }: PendingStops): boolean =>
  requested.length > 0 || (!full && hallCalls.some((call) => call.floor !== floor));

/** A timed trip first. Otherwise LOOK: the nearest request ahead, turning round only when there is none. */
export function nextFloor(pending: PendingStops): number {
  const { timedTrip, direction, parkAt, floor } = pending;
  return (
    timedTrip?.floor ??
    (stopTowards(pending, direction) ?? stopTowards(pending, opposite(direction)))?.floor ??
    parkAt ??
    floor
  );
}

/** The hall call at this floor that goes the way the car will leave. A lit lantern has promised that way. */
export function answerableCall(pending: PendingStops, lantern: Direction | null): HallCall | undefined {
  const { hallCalls, floor, direction, full, timedTrip } = pending;
  if (full || timedTrip || !hallCalls.some((call) => call.floor === floor)) return undefined;
  const carriesOn = hasCall(pending, floor, direction) || stopTowards(pending, direction) !== undefined;
  const leaving = lantern ?? (carriesOn ? direction : opposite(direction));
  return hallCalls.find((call) => call.floor === floor && call.direction === leaving);
}

/** A floor short of the target where a moving car should now stop, and still can. */
export function stopOnTheWay(
  context: PendingStops & Pick<CabinContext, 'leg'>,
  now: number,
): number | undefined {
  const { leg, direction } = context;
  if (leg?.timedMs !== null) return undefined;
  const isShort = ({ height }: Stop): boolean => (leg.to - height) * (leg.to - leg.from) > 0;
  const first = stopTowards(context, direction, (stop) => !isShort(stop) || canStopAt(leg, stop.height, now));
  return first && isShort(first) ? first.floor : undefined;
}
