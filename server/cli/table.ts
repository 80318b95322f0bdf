import { printable } from '../../machines/building/reader/wording';

export interface Column {
  readonly title: string;
  readonly alignRight?: boolean;
}

/** The lines of a plain table, with its titles first. */
export function tableLines(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  const cells = [columns.map(({ title }) => title), ...rows].map((row) => row.map(printable));
  const padders = columns.map(({ alignRight }, index) => {
    const width = cells.reduce((widest, row) => Math.max(widest, row[index]?.length ?? 0), 0);
    return (cell = ''): string => (alignRight ? cell.padStart(width) : cell.padEnd(width));
  });
  return cells.map((row) =>
    padders
      .map((pad, index) => pad(row[index]))
      .join('  ')
      .trimEnd(),
  );
}
