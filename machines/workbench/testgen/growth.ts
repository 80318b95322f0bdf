import { fieldsOf } from '../describe';
import type { Explorer, Visit } from './explorer';
import { Fingerprints } from './fingerprints';
import { isIdentifier, stringLiteral } from './literal';
import { isPlain } from './reads';

const SITUATIONS_SAMPLED = 500;
const MAX_DEPTH = 4;
const MAX_KEYS = 3;

/** What makes a state space large. */
export interface Growth {
  /** As source text, such as `context.held` or `stateKey[2]`. */
  readonly key: string;
  /** How many different values it had in a sample of the situations. */
  readonly values: number;
  /** One of them. */
  readonly example: unknown;
}

/** The parts of the context, or of the model's `stateKey`, that take the most values. */
export function growthIn(explorer: Explorer, visits: readonly Visit[]): Growth[] {
  const stride = Math.ceil(visits.length / SITUATIONS_SAMPLED);
  const outcomes = visits.filter((_, index) => index % stride === 0).map(({ outcome }) => outcome);
  const prints = new Fingerprints();
  const measure = (key: string, values: readonly unknown[]): Growth => ({
    key,
    values: new Set(values.map((value) => prints.of(value))).size,
    example: values.at(-1),
  });
  function partsOf(key: string, values: readonly unknown[], depth: number): Growth[] {
    const last = values.at(-1);
    // A list is named as a whole, unless it is the one that `stateKey` returns.
    if (!isPlain(last) || (Array.isArray(last) && depth > 0) || depth >= MAX_DEPTH)
      return [measure(key, values)];
    const names = Object.keys(last);
    const hasFixedNames = values.every((value) => Object.keys(fieldsOf(value)).length === names.length);
    if (!hasFixedNames && (depth > 0 || Array.isArray(last))) return [measure(key, values)];
    return names.flatMap((name) =>
      partsOf(
        key + (isIdentifier(name) ? `.${name}` : `[${Array.isArray(last) ? name : stringLiteral(name)}]`),
        values.map((value) => fieldsOf(value)[name]),
        depth + 1,
      ),
    );
  }
  const parts = [
    ...partsOf(
      explorer.model.stateKey ? 'stateKey' : 'context',
      outcomes.map((one) => explorer.contextKey(one)),
      0,
    ),
    measure(
      'the time left on timers',
      outcomes.map(({ timers }) => timers.map(({ dueInMs }) => dueInMs)),
    ),
    measure(
      'the state value',
      outcomes.map(({ snapshot }): unknown => snapshot.value),
    ),
  ].sort((a, b) => b.values - a.values);
  const most = parts[0]?.values ?? 0;
  return parts.filter(({ values }) => values > 1 && values * 4 >= most).slice(0, MAX_KEYS);
}
