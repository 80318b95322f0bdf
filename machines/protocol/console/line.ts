export interface Word {
  readonly text: string;
  /** Where it begins and ends in the line, quotes included. */
  readonly start: number;
  readonly end: number;
  /** Its quote was never closed. */
  readonly isOpen: boolean;
}

// A quote counts only at the start of a word, so that an id such as O'Hare needs none.
const WORD = /"((?:[^"\\]|\\[^]|\\$)*)("?)|'([^']*)('?)|\S+/g;

export const splitLine = (line: string): Word[] =>
  Array.from(line.matchAll(WORD), ({ 0: raw, 1: double, 2: doubleEnd, 3: single, 4: singleEnd, index }) => ({
    text: double?.replace(/\\(["\\])/g, '$1') ?? single ?? raw,
    start: index,
    end: index + raw.length,
    isOpen: (doubleEnd ?? singleEnd) === '',
  }));

/** Writes any text so that `splitLine` reads it back as one word. */
export const quoteWord = (text: string): string =>
  /^[^\s"']\S*$/.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
