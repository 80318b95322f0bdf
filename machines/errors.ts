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

/** A game's own vectors are often `{ x, y, z }`. A typed array will do. */
export function checkVector(what: string, given: ArrayLike<unknown> | undefined): void {
  if ([0, 1, 2].some((axis) => typeof given?.[axis] !== 'number'))
    throw new TypeError(`${what} must be the array [x, y, z], with z up.`);
}
