/** A mistake in the user's input. Its message says all that they need, so it is shown without a stack trace. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** The message of whatever was thrown, which need not be an `Error`. */
export const messageOf = (thrown: unknown): string =>
  thrown instanceof Error ? thrown.message : String(thrown);

/** Throws unless `name` is a key of `known`, because a misspelt name would otherwise be silently ignored. */
export function checkName(what: string, name: string, known: object): void {
  if (!Object.hasOwn(known, name))
    throw new TypeError(`There is no ${what} "${name}". Use ${Object.keys(known).join(', ')}.`);
}
