/** A fault in what the user gave us. Its message says all that they need, so it is shown without a stack. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** The words of whatever was thrown, which need not be an `Error`. */
export const messageOf = (thrown: unknown): string =>
  thrown instanceof Error ? thrown.message : String(thrown);

/** Throws at a misspelt name, which would otherwise do nothing and say nothing. */
export function checkName(what: string, name: string, known: object): void {
  if (!Object.hasOwn(known, name))
    throw new TypeError(`There is no ${what} "${name}". Use ${Object.keys(known).join(', ')}.`);
}
