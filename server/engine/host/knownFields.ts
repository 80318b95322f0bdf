import { isRecord } from '../../../machines/building/reader/values';
import { quote, suggest } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';

/**
 * The fields that a host gave, less the undefined ones. A misspelt key throws, where it would
 * otherwise leave a default silently in force.
 */
export function knownFields<Given extends object>(
  owner: string,
  given: Given,
  keys: readonly string[],
): Given {
  if (!isRecord(given)) throw new InputError(`${owner}: give an object, such as { ${keys[0] ?? ''}: … }.`);
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [key] of entries)
    if (!keys.includes(key))
      throw new InputError(`${owner}: ${quote(key)} is not a known key. ${suggest(key, keys)}`);
  return Object.fromEntries(entries) as Given;
}
