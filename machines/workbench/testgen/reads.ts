// Advice must name the value that a guard or action stumbled on, so a move is played again on watched data.
import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import { evaluateGuard } from 'xstate/guards';
import { transitionsOf } from '../graph';
import { eventTypeOf, transitionId } from '../transitionIds';
import type { Explorer, Visit } from './explorer';

export interface Read {
  /** Such as `['context', 'user', 'age']`. */
  readonly path: readonly string[];
  readonly value: unknown;
}

export const isPlain = (value: unknown): value is object =>
  Array.isArray(value) ||
  (typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype);

function watched<Value>(value: Value, path: readonly string[], reads: Read[]): Value {
  if (!isPlain(value)) return value;
  // A proxy of a frozen object may not return anything but the object's own values.
  const copy = Array.isArray(value) ? [...(value as unknown[])] : { ...value };
  return new Proxy(copy, {
    get(target, key) {
      const item: unknown = Reflect.get(target, key);
      if (typeof key === 'symbol' || typeof item === 'function') return item;
      reads.push({ path: [...path, key], value: item });
      return watched(item, [...path, key], reads);
    },
  }) as Value;
}

/** All that a move read of the context and of its event. */
export function readsOfMove({ simulator }: Explorer, { via }: Visit): Read[] {
  if (!via) return [];
  const [reads, { outcome }, { move }] = [[] as Read[], via.from, via.option];
  const context: unknown = watched(outcome.snapshot.context, ['context'], reads);
  simulator.move(
    {
      timers: outcome.timers,
      ended: outcome.ended,
      snapshot: { ...outcome.snapshot, context } as AnyMachineSnapshot,
    },
    'send' in move ? { send: watched(move.send, ['event'], reads) } : move,
  );
  return reads;
}

/** What a transition's guard reads when this move comes to it. */
export function readsOfGuard(
  { machine }: Explorer,
  source: string,
  id: string,
  { via, outcome }: Visit,
): Read[] {
  const transition = transitionsOf(machine.getStateNodeById(source)).find((one) => transitionId(one) === id);
  const guard = transition?.guard;
  const { snapshot } = transition && eventTypeOf(transition) !== '' && via ? via.from.outcome : outcome;
  const move = via?.option.move ?? {};
  const event = ('send' in move ? move.send : { ...move, type: via?.option.type }) as AnyEventObject;
  const reads: Read[] = [];
  try {
    if (guard)
      evaluateGuard(
        guard,
        watched(snapshot.context, ['context'], reads),
        watched(event, ['event'], reads),
        snapshot,
      );
  } catch {
    // An `always` guard is asked here at the end of its move, which may not suit it. What it read still counts.
  }
  return reads;
}
