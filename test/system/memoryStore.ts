const TABLES = ['lifts', 'compartments', 'profiles'];

/** Returns the function that opens one store again and again. Rows are kept as JSON, as on a disk. */
export function memoryDisk() {
  const tables = TABLES.map((name) => [name, new Map()]);
  const answers = [];
  let head = null;
  const read = (rows) => new Map([...rows].map(([id, text]) => [id, JSON.parse(text)]));
  return () => ({
    load: () =>
      head && {
        ...JSON.parse(head),
        ...Object.fromEntries(tables.map(([name, rows]) => [name, read(rows)])),
        answers: answers.map((text) => JSON.parse(text)),
        audit: [],
      },
    write(changes) {
      head = JSON.stringify({ ...changes, answers: [], audit: [] });
      answers.push(...changes.answers.map((answer) => JSON.stringify(answer)));
      for (const [name, rows] of tables) {
        for (const [id, row] of changes[name]) {
          if (row) rows.set(id, JSON.stringify(row));
          else rows.delete(id);
        }
      }
    },
    close() {},
  });
}
