import { isGapBetween, type Entry } from '../../../../machines/workbench/inspection/history';
import { indexUpTo } from '../tracks';
import { stateName } from '../wording';

/** In place of a state's name, where the actor's steps are not known. */
export const GAP = 'not recorded';

/** An unbroken stay in one state. */
export interface Stay {
  readonly serial: number;
  /** Null for several stays that are each too short to draw. */
  readonly state: string | null;
  readonly from: number;
  readonly to: number;
}

/** An actor's stays between two times. Neighbours shorter than `finestMs` are merged, which bounds their number. */
export function staysOf(track: readonly Entry[], from: number, to: number, finestMs: number): Stay[] {
  const stays: Stay[] = [];
  const last = indexUpTo(track, 'time', to);
  for (let index = Math.max(0, indexUpTo(track, 'time', from)); index <= last; index++) {
    const entry = track[index];
    const isGap = entry && isGapBetween(entry, track[index + 1]);
    if (!entry || (!isGap && entry.step.status !== 'active')) continue;
    const state = isGap ? GAP : stateName(entry);
    const stay = {
      serial: entry.serial,
      state,
      from: Math.max(from, entry.time),
      to: Math.min(to, track[index + 1]?.time ?? to),
    };
    if (stay.to === stay.from) continue;
    const previous = stays.at(-1);
    const joins = previous?.to === stay.from;
    const bothBrief =
      joins &&
      (previous.state === null || previous.to - previous.from < finestMs) &&
      stay.to - stay.from < finestMs;
    if (joins && previous.state === state) stays.splice(-1, 1, { ...previous, to: stay.to });
    else if (bothBrief) stays.splice(-1, 1, { ...previous, state: null, to: stay.to });
    else stays.push(stay);
  }
  return stays;
}
