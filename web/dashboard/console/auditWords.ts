const plain = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** A logged command as its verb and the rest. A refused one may have any shape at all. */
export function commandWords(what: unknown): { verb: string; rest: string } {
  if (typeof what !== 'object' || what === null || !('do' in what)) return { verb: '', rest: plain(what) };
  const { do: verb, ...fields } = what;
  const rest = Object.entries(fields).map(([name, value]) => `${name} ${plain(value)}`);
  return { verb: plain(verb), rest: rest.join(', ') };
}
