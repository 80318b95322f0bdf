import type { Box, Point, Size } from './geometry';

type TextRole = 'name' | 'event' | 'keyword' | 'guard' | 'action' | 'deadline' | 'tag';

export interface Span {
  readonly role: TextRole;
  readonly text: string;
}

/** One statement on the chart, such as a transition's label. It may be wrapped over several lines. */
export interface Phrase {
  readonly spans: readonly Span[];
  readonly transition?: string;
  /** The id of an invoked actor whose chart is known. */
  readonly invoke?: string;
  readonly description?: string | null;
}

export interface TextLine extends Phrase, Box {}

/** Lines of text, placed relative to the block's top left corner. */
export interface TextBlock extends Size {
  readonly lines: readonly TextLine[];
}

export const FONT_PX = 11;
export const NAME_FONT_PX = 13;
const LINE_HEIGHT_PX = 13;
export const NAME_HEIGHT_PX = 16;
const HANGING_INDENT_PX = 8;
const COLUMN_GAP_PX = 18;

/** Printable ASCII by advance width in thousandths of an em, in Arial and the faces that share its metrics. */
const GLYPHS_BY_WIDTH = {
  regular: {
    222: "'ijl",
    278: ' !,./:;I[\\]ft|',
    334: '()-`r{}',
    400: '"*',
    500: 'Jcksvxyz^',
    556: '#$0123456789?L_abdeghnopqu',
    611: '+<=>FTZ~',
    667: '&ABEKPSVXY',
    722: 'CDHNRUw',
    778: 'GOQ',
    833: 'Mm',
  },
  bold: {
    278: " ',./I\\ijl|",
    333: '!():;-[]`ft',
    389: '*r{}',
    500: '"z',
    556: '#$0123456789J_aceksvxy',
    611: '+<=>?FLTZ^bdghnopqu~',
    667: 'EPSVXY',
    722: '&ABCDHKNRU',
    778: 'GOQw',
    889: 'Mm',
  },
};

const widthsOf = (glyphs: Record<number, string>): Map<string, number> =>
  new Map(Object.entries(glyphs).flatMap(([width, all]) => Array.from(all, (one) => [one, +width / 1000])));
const REGULAR_EMS = widthsOf(GLYPHS_BY_WIDTH.regular);
const BOLD_EMS = widthsOf(GLYPHS_BY_WIDTH.bold);

/** The small Cyrillic and Greek letters that are no wider than this, even in bold. */
const NARROW_LETTER = /[а-еёзиклноп-ух-чьэяα-ορςτυχ]/u;
const NARROW_LETTER_EMS = 0.64;

/** Layout runs without a page, so text is measured from a table. Any other glyph gets a whole em. */
function spanWidth({ role, text }: Span): number {
  const ems = role === 'name' || role === 'event' ? BOLD_EMS : REGULAR_EMS;
  const emsOf = (glyph: string): number =>
    ems.get(glyph) ?? (NARROW_LETTER.test(glyph) ? NARROW_LETTER_EMS : 1);
  const total = Array.from(text).reduce((sum, glyph) => sum + emsOf(glyph), 0);
  return total * (role === 'name' ? NAME_FONT_PX : FONT_PX);
}

/** Spans on a line stand a space apart. */
const lineWidth = (spans: readonly Span[]): number =>
  Math.ceil(
    spans.reduce((sum, span, index) => sum + spanWidth(index ? { ...span, text: ` ${span.text}` } : span), 0),
  );

function wrap(spans: readonly Span[], maxWidth: number): Span[][] {
  const rows: Span[][] = [];
  for (const span of spans) {
    const row = rows.at(-1);
    if (row && lineWidth([...row, span]) <= maxWidth) row.push(span);
    else rows.push([span]);
  }
  return rows;
}

const blockOf = (lines: readonly TextLine[]): TextBlock => ({
  lines,
  width: Math.max(0, ...lines.map((line) => line.x + line.width)),
  height: Math.max(0, ...lines.map((line) => line.y + line.height)),
});

export const placed = (block: TextBlock, { x, y }: Point): TextLine[] =>
  block.lines.map((line) => ({ ...line, x: line.x + x, y: line.y + y }));

/** Sets phrases one under another, each wrapped between its spans. */
export function stack(phrases: readonly Phrase[], maxWidth: number): TextBlock {
  const lines: TextLine[] = [];
  let y = 0;
  for (const phrase of phrases) {
    wrap(phrase.spans, maxWidth).forEach((spans, row) => {
      const height = spans[0]?.role === 'name' ? NAME_HEIGHT_PX : LINE_HEIGHT_PX;
      lines.push({ ...phrase, spans, x: row ? HANGING_INDENT_PX : 0, y, width: lineWidth(spans), height });
      y += height;
    });
  }
  return blockOf(lines);
}

/** Sets phrases in the shortest columns that fit a width, or in one column if none do. */
export function columns(phrases: readonly Phrase[], maxWidth: number): TextBlock {
  for (let rows = 1; rows < phrases.length; rows++) {
    const lines: TextLine[] = [];
    let x = 0;
    for (let first = 0; first < phrases.length; first += rows) {
      const column = stack(phrases.slice(first, first + rows), maxWidth);
      lines.push(...placed(column, { x, y: 0 }));
      x += column.width + COLUMN_GAP_PX;
    }
    if (x - COLUMN_GAP_PX <= maxWidth) return blockOf(lines);
  }
  return stack(phrases, maxWidth);
}
