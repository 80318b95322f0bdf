import { printable } from '../../machines/building/reader/wording';

export interface Column {
  readonly title: string;
  readonly alignRight?: boolean;
}

type Row = readonly string[];

/** The lines of a plain table, titles first. The first `measuredRows` set the widths, and a later row may add to them. */
export function* streamTable(
  columns: readonly Column[],
  rows: Iterable<Row>,
  measuredRows: number,
): Generator<string> {
  const widths = columns.map(() => 0);
  const held: Row[] = [];
  const hold = (row: Row): void => {
    const cells = row.map(printable);
    cells.forEach(({ length }, index) => (widths[index] = Math.max(widths[index] ?? 0, length)));
    held.push(cells);
  };
  const lineOf = (row: Row): string =>
    widths
      .map((width, index) => (row[index] ?? '')[columns[index]?.alignRight ? 'padStart' : 'padEnd'](width))
      .join('  ')
      .trimEnd();
  hold(columns.map(({ title }) => title));
  let count = 0;
  for (const row of rows) {
    hold(row);
    if (++count >= measuredRows) yield* held.splice(0).map(lineOf);
  }
  yield* held.map(lineOf);
}

export const tableLines = (columns: readonly Column[], rows: readonly Row[]): string[] => [
  ...streamTable(columns, rows, Infinity),
];
