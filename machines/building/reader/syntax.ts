import { getScalarValue, parseEvents, YAMLException, type Event, type ScalarEvent } from 'js-yaml';
import { mendLayout } from './decode';
import { MAX_NESTING } from './limits';
import { positionsIn, type Position } from './position';
import { printable } from './wording';

/** A fault in the text itself, at a character offset. */
export interface Flaw {
  readonly offset: number;
  readonly message: string;
}

export const TOO_DEEP = `Lists and maps are nested over ${MAX_NESTING} deep. Check for unclosed brackets.`;

const MENDS: readonly (readonly [reason: RegExp, mend: string])[] = [
  [/tab char/, 'Indent with spaces.'],
  [/escape|hexadecimal/, 'Write a backslash as \\\\, or use / in a path.'],
  [/flow collection|quoted/, 'Check the commas, and that each bracket and quote is closed.'],
  [/deficient/, 'Line up the items of one list or map, and close each bracket and quote.'],
];
const CHECK_LAYOUT =
  'Check the indentation and colons here, and quote text that holds ": " or starts with a sign.';

/** A bracket that closes on a line of its own. People put it under its key, where YAML wants it further in. */
const BEFORE_LONE_BRACKET = /(?=[\]}][ \t]*(?:#|$))(?<=^ *)(?<![|>][+-]?\n *)/gm;
/** Holds the place of a space that only the parser sees. No text file has one. */
const PADDING = '\0';
/** YAML forbids these outside quotes, but they do a name or a comment no harm. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/** Between brackets, the parser takes even a tab in the middle of a line for indentation. */
const INNER_TABS = /(?<=\S)[ \t]*\t/g;

/** YAML or JSON. The parser gets a mended copy, and values are taken from the text as it was written. */
export class Source {
  private readonly written: string;
  private readonly mended: string;
  private readonly positionInWritten: (offset: number) => Position;

  constructor(text: string) {
    this.written = text.replace(BEFORE_LONE_BRACKET, PADDING);
    this.mended = mendLayout(this.written)
      .replaceAll(PADDING, ' ')
      .replace(UNPRINTABLE, '_')
      .replace(INNER_TABS, ({ length }) => ' '.repeat(length));
    this.positionInWritten = positionsIn(this.written);
  }

  /** None if the syntax is broken. */
  events(flaws: Flaw[]): Event[] {
    try {
      // The parser counts more than lists and maps, so it only stops a runaway. The reader counts exactly.
      return parseEvents(this.mended, { maxDepth: MAX_NESTING + 4 });
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const { reason, mark } = error;
      const mend = MENDS.find(([pattern]) => pattern.test(reason))?.[1] ?? CHECK_LAYOUT;
      const message = reason.includes('maxDepth')
        ? TOO_DEEP
        : `This is not valid YAML or JSON: ${printable(reason.slice(0, 200))}. ${mend}`;
      flaws.push({ offset: Math.min(mark?.position ?? 0, this.written.length), message });
      return [];
    }
  }

  slice(start: number, end: number): string {
    return this.written.slice(start, end);
  }

  /** Every scalar stays text, so an id such as 007 keeps its digits. */
  textOf(scalar: ScalarEvent): string {
    const { valueStart, valueEnd, indent } = scalar;
    const written = this.slice(valueStart, valueEnd);
    if (this.mended.startsWith(written, valueStart)) return getScalarValue(this.mended, scalar);
    const indentation = indent >= 0 ? new RegExp(`^[ \u00a0]{0,${indent}}`, 'gm') : /(?<=\n)[ \u00a0]+/g;
    const value = written.replaceAll(PADDING, '').replace(indentation, ({ length }) => ' '.repeat(length));
    return getScalarValue(value, { ...scalar, valueStart: 0, valueEnd: value.length });
  }

  positionOf(offset: number): Position {
    const { line, column } = this.positionInWritten(offset);
    return { line, column: this.written[offset - 1] === PADDING ? column - 1 : column };
  }
}
