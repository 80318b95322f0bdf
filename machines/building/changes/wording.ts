import { tidy } from '../../math';
import type { Change, Clash, Difference, Outcome } from '../../protocol/changes';
import { isRecord } from '../reader/scalars';
import { counted } from '../reader/wording';

const NOUNS = { building: 'Building', profile: 'Profile', lift: 'Lift', compartment: 'Box' };

export const subjectOf = ({ kind, id }: Pick<Change, 'kind' | 'id'>): string => `${NOUNS[kind]} ${id}`.trim();

const spaced = (key: string | number): string =>
  String(key)
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/ ms$/, ' (ms)');

/** Such as "Lift A, floor 3 height". `labelOf` gives a page's own word for a file's key. */
export function placeOf(
  place: Pick<Clash, 'kind' | 'id' | 'path'>,
  labelOf = (key: string): string => key,
): string {
  const field = place.path
    .map((key) => (key === 'floors' ? 'floor' : spaced(labelOf(String(key))).trim()))
    .join(' ');
  return field ? `${subjectOf(place)}, ${field}` : subjectOf(place);
}

export function valueText(value: unknown): string {
  if (typeof value === 'number') return String(tidy(value));
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (Array.isArray(value)) return `[${value.map(valueText).join(', ')}]`;
  if (!isRecord(value)) return 'none';
  if (Array.isArray(value.floors)) return counted(value.floors.length, 'floor');
  if (typeof value.lift === 'string') return `on lift ${value.lift}`;
  if (typeof value.height === 'number') return `at ${valueText(value.height)} m`;
  if (typeof value.cruiseSpeed === 'number') return `${valueText(value.cruiseSpeed)} m/s`;
  if (value.position) return `at ${valueText(value.position)}`;
  return Object.entries(value)
    .map(([key, one]) => `${spaced(key)} ${valueText(one)}`)
    .join(', ');
}

export function changeText({ from, to }: Difference): string {
  if (isRecord(to) && !isRecord(from)) return `added (${valueText(to)})`;
  return isRecord(from) && !isRecord(to) ? 'removed' : `${valueText(from)} → ${valueText(to)}`;
}

export function linesOf({ differences, unlisted }: Outcome, most = Infinity): string[] {
  const lines = differences.slice(0, most).map((one) => `${placeOf(one)}: ${changeText(one)}`);
  const more = unlisted + differences.length - lines.length;
  return more > 0 ? [...lines, `and ${more} more`] : lines;
}
