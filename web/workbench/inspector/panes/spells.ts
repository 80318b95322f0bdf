import type { Entry } from '../../../../machines/workbench/inspection/history';
import { indexUpTo } from '../tracks';
import { stateName } from '../wording';

/** An unbroken stay in one state. */
export interface Spell {
  readonly serial: number;
  /** Null for several stays that are each too short to draw. */
  readonly state: string | null;
  readonly from: number;
  readonly to: number;
}

/** An actor's stays between two times. Neighbours shorter than `finestMs` are merged, which bounds their number. */
export function spellsOf(track: readonly Entry[], from: number, to: number, finestMs: number): Spell[] {
  const spells: Spell[] = [];
  const last = indexUpTo(track, 'time', to);
  for (let index = Math.max(0, indexUpTo(track, 'time', from)); index <= last; index++) {
    const entry = track[index];
    if (entry?.step.status !== 'active') continue;
    const state = stateName(entry);
    const spell = {
      serial: entry.serial,
      state,
      from: Math.max(from, entry.time),
      to: Math.min(to, track[index + 1]?.time ?? to),
    };
    if (spell.to === spell.from) continue;
    const previous = spells.at(-1);
    const joins = previous?.to === spell.from;
    const bothBrief =
      joins &&
      (previous.state === null || previous.to - previous.from < finestMs) &&
      spell.to - spell.from < finestMs;
    if (joins && previous.state === state) spells.splice(-1, 1, { ...previous, to: spell.to });
    else if (bothBrief) spells.splice(-1, 1, { ...previous, state: null, to: spell.to });
    else spells.push(spell);
  }
  return spells;
}
