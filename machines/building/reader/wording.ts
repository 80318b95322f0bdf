import { closest, distance } from 'fastest-levenshtein';

const MAX_QUOTED_LENGTH = 60;
const MAX_LISTED = 20;

/** Makes control characters visible, so that a file's text cannot drive a terminal or forge a line. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const quote = (text: string): string =>
  `"${printable(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text)}"`;

export function listOf(items: readonly (string | number)[], conjunction: 'and' | 'or'): string {
  const shown = items.slice(0, MAX_LISTED).map((item) => printable(String(item)));
  const last = items.length > MAX_LISTED ? `${items.length - MAX_LISTED} more` : (shown.pop() ?? '');
  return shown.length > 0 ? `${shown.join(', ')} ${conjunction} ${last}` : last;
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

const fold = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
const lettersOf = (text: string): string => Array.from(text).sort().join('');

/** The name that `typed` is most likely a typo for, if any is near enough. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  if (names.length === 0 || typed.length > MAX_QUOTED_LENGTH) return undefined;
  const [word, folded] = [fold(typed), names.map(fold)];
  const best = closest(word, folded);
  const allowedEdits = word.length < 4 ? Math.min(1, word.length - 1) : Math.max(2, word.length / 3);
  if (distance(word, best) <= allowedEdits) return names[folded.indexOf(best)];
  if (word.length < 3) return undefined;
  const alike = names.filter(
    (name) => fold(name).includes(word) || lettersOf(fold(name)) === lettersOf(word),
  );
  return alike.length === 1 ? alike[0] : undefined;
}

/** How to mend a name that is not among `names`. */
export function suggest(typed: string, names: readonly string[]): string {
  const nearest = nearestName(typed, names);
  return nearest === undefined ? `Use ${listOf(names, 'or')}.` : `Did you mean ${quote(nearest)}?`;
}
