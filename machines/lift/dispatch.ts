import type { CabinContext } from './cabinContext';
import { stopHeight } from './shaft';

/** A timed trip first. Otherwise LOOK: the nearest request ahead, turning round only when there is none. */
export function nextFloor({ stops, floor, requested, direction, timedTrip }: CabinContext): number {
  if (timedTrip) return timedTrip.floor;
  const here = stopHeight(stops, floor);
  const above = stops.find((stop) => stop.height > here && requested.includes(stop.floor));
  const below = stops.findLast((stop) => stop.height < here && requested.includes(stop.floor));
  return (direction === 'up' ? (above ?? below) : (below ?? above))?.floor ?? floor;
}
