// How the packed forms of syncs and of riders' news both write a whole number as text.

/** The characters from `#` to `|`, less the backslash, which JSON would escape. */
export const BASE = 89;
export const codeOf = (digit: number): number => digit + (digit < 57 ? 35 : 36);

/** -1 for a character that is no digit, and for the NaN that a read past the end gives. */
export const digitOf = (code: number): number =>
  code >= 35 && code <= 124 && code !== 92 ? code - (code < 92 ? 35 : 36) : -1;

/** A digit below this ends a number. Any other gives its lowest five bits, and more follows. */
export const LAST_DIGITS = 57;
export const RADIX = BASE - LAST_DIGITS;

/** Gives the number's digits to `write`, lowest first. */
export function spellNumber(whole: number, write: (digit: number) => void): void {
  let rest = whole;
  for (; rest >= LAST_DIGITS; rest = Math.floor(rest / RADIX)) write(LAST_DIGITS + (rest % RADIX));
  write(rest);
}
