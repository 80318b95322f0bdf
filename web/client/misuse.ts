import { checkName } from '../../machines/errors';

/** For each key of `Given`, what `typeof` may say of its value. */
export type Kinds<Given> = Record<keyof Given, readonly string[]>;

/** Throws at an unknown key, or a value of the wrong kind. `what` names one key, as in "connect option". */
export function checkFields(what: string, given: unknown, kinds: Record<string, readonly string[]>): void {
  if (typeof given !== 'object' || given === null)
    throw new TypeError(`Give each ${what} in an object, such as { ${Object.keys(kinds)[0] ?? ''} }.`);
  for (const [name, value] of Object.entries(given)) {
    checkName(what, name, kinds);
    const wanted = kinds[name] ?? [];
    if (value !== undefined && value !== null && !wanted.includes(typeof value))
      throw new TypeError(
        `The ${what} "${name}" must be of type ${wanted.join(' or ')}, not ${typeof value}.`,
      );
  }
}

export function checkListener(name: string, listener: unknown, events: object): void {
  checkName('event', name, events);
  if (typeof listener !== 'function') throw new TypeError(`The listener of "${name}" must be a function.`);
}
