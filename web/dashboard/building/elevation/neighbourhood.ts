import type { DrawnIds } from '../../../vue/useFrame';
import { findSubject, type Roster } from '../../lifts/useRoster';
import type { Subject } from '../../subject';

/** Lifts and vehicles together. */
export const MAX_LANES = 12;
/** Each landing is a button, so a few very tall lifts cost as much as many low ones. */
const MAX_LANDINGS = 600;

export interface Neighbourhood extends DrawnIds {
  readonly bucket: number;
  /** How many lifts and boxes the bucket holds, drawn or not. */
  readonly total: number;
}

const NOTHING: Neighbourhood = { lifts: [], compartments: [], bucket: 0, total: 0 };

/**
 * The subject and what stands nearest to it in its bucket. `previous` stays while it still fits, so that
 * pressing a neighbour's button does not slide the drawing from under the pointer.
 */
export function neighbourhood(
  roster: Roster,
  subject: Subject | undefined,
  previous?: Neighbourhood,
): Neighbourhood {
  const centre = subject && findSubject(roster, subject);
  if (!centre) return NOTHING;
  const { bucket, position } = centre;
  const lifts = roster.lifts.filter((lift) => lift.bucket === bucket);
  const boxes = roster.compartments.filter((box) => box.bucket === bucket);
  const total = lifts.length + boxes.length;
  if (previous?.bucket === bucket && previous.total === total) {
    const stays = (ids: readonly string[], all: readonly { id: string }[]): boolean =>
      ids.every((id) => all.some((entry) => entry.id === id));
    const holdsSubject = previous[subject.kind === 'lift' ? 'lifts' : 'compartments'].includes(subject.id);
    if (holdsSubject && stays(previous.lifts, lifts) && stays(previous.compartments, boxes)) return previous;
  }

  const own = ('lift' in centre && lifts.find(({ id }) => id === centre.lift)) || centre;
  const byDistance = [...lifts, ...boxes.filter((box) => box.lift === null)]
    .map((site) => ({
      site,
      metres: site === own ? -1 : Math.hypot(site.position[0] - position[0], site.position[1] - position[1]),
    }))
    .sort((a, b) => a.metres - b.metres);
  const chosen = new Set<unknown>();
  let landings = 0;
  for (const { site } of byDistance.slice(0, MAX_LANES)) {
    landings += 'floors' in site ? site.floors.length : 0;
    if (landings > MAX_LANDINGS && site !== own) break;
    chosen.add(site);
  }
  const liftIds = lifts.filter((lift) => chosen.has(lift)).map(({ id }) => id);
  const drawnBoxes = boxes.filter((box) =>
    box.lift === null ? chosen.has(box) : liftIds.includes(box.lift),
  );
  return { bucket, total, lifts: liftIds, compartments: drawnBoxes.map(({ id }) => id) };
}
