import type { AnyStateMachine, AnyStateNode } from 'xstate';

type Fields = Readonly<Record<string, unknown>>;

/** The properties of an object or a function: XState's built-in actions and guards are functions with data. */
export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'function' || (typeof value === 'object' && value !== null) ? (value as Fields) : {};

const MAX_PARAM_DEPTH = 2;
/** What an inline function is called when it takes its name from the key that holds it. */
const BORROWED_NAMES = new Set(['', 'actions', 'entry', 'exit', 'guard']);

export function describeValue(value: unknown, depth: number): string {
  if (typeof value === 'function') return '…';
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth >= MAX_PARAM_DEPTH) return '…';
  const entries = Object.entries(value);
  const bare = Array.isArray(value) || entries.length === 1;
  const text = entries
    .map(([key, item]) => `${bare ? '' : `${key}: `}${describeValue(item, depth + 1)}`)
    .join(', ');
  return depth === 0 ? text : `{${text}}`;
}

function describeReference(reference: unknown): string {
  if (typeof reference === 'string') return reference;
  if (typeof reference === 'function') return BORROWED_NAMES.has(reference.name) ? 'inline' : reference.name;
  const { type, params } = fieldsOf(reference);
  return params === undefined ? String(type) : `${String(type)}(${describeValue(params, 0)})`;
}

/** Early versions of XState 5 misspell the type of `sendTo`. */
export const actionType = (type: string): string => (type === 'xsnapshot.sendTo' ? 'xstate.sendTo' : type);

/** An action in a few characters, such as `light`, `refuse(busy)` or `raise(RETRY)`. */
export function describeAction(action: unknown): string {
  const { type, event, assignment, label } = fieldsOf(action);
  if (typeof action === 'function' && typeof label === 'string') return label;
  if (typeof action !== 'function' || typeof type !== 'string') return describeReference(action);
  const name = actionType(type).replace(/^xstate\./, '');
  const eventType = fieldsOf(event).type;
  if (typeof eventType === 'string') return `${name}(${eventType})`;
  return typeof assignment === 'object' ? `${name}(${Object.keys(fieldsOf(assignment)).join(', ')})` : name;
}

/** Tells `and`, `or` and `not` apart by what they answer, because a minifier takes their names away. */
export function operatorOf(guard: unknown): 'and' | 'or' | 'not' {
  const check = fieldsOf(guard).check as (snapshot: object, args: object, self: object) => boolean;
  const answerTo = (...values: boolean[]): boolean =>
    check({}, {}, { guards: values.map((value) => () => value) });
  if (!answerTo(true)) return 'not';
  return answerTo(true, false) ? 'or' : 'and';
}

/** A guard in a few characters, with `and`, `or`, `not` and `stateIn` written out. */
export function describeGuard(guard: unknown, nested = false): string {
  const { guards, stateValue } = fieldsOf(guard);
  if (stateValue !== undefined) return `in ${describeValue(stateValue, 0)}`;
  if (!Array.isArray(guards)) return describeReference(guard);
  const parts = guards.map((part) => describeGuard(part, true));
  const operator = operatorOf(guard);
  if (operator === 'not') return `not ${parts.join('')}`;
  const text = parts.join(` ${operator} `);
  return nested ? `(${text})` : text;
}

/** A state's own entry or exit actions, without those that XState adds to run `after` timers. */
export const writtenActions = (node: AnyStateNode, when: 'entry' | 'exit'): unknown[] =>
  [node.config[when] ?? []].flat();

/** The event that an action puts on the internal queue at once: `*` if that cannot be told, null if none. */
export function raisedBy(action: unknown, machine: AnyStateMachine): string | null {
  const name = typeof action === 'string' ? action : fieldsOf(action).type;
  const named: unknown = typeof name === 'string' ? fieldsOf(machine.implementations.actions)[name] : null;
  const { type, event, delay } = fieldsOf(typeof action === 'function' ? action : named);
  if (type === 'xstate.enqueueActions') return '*';
  if (type !== 'xstate.raise' || typeof delay === 'number') return null;
  const eventType = fieldsOf(event).type;
  return typeof eventType === 'string' ? eventType : '*';
}
