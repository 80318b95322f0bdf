import type { AnyStateMachine, AnyStateNode } from 'xstate';
import { quote } from '../../building/reader/wording';
import { isMachine } from '../anyXState';
import { fieldsOf } from '../describe';
import { actionsOf, transitionsOf, withDescendants } from '../graph';
import type { Finding } from './findings';

type Kind = 'action' | 'actor' | 'delay' | 'guard';

const implementationOf = (machine: AnyStateMachine, kind: Kind, name: string): unknown =>
  fieldsOf(machine.implementations[`${kind}s`])[name];

function nameOf(kind: Kind, reference: unknown): string | null {
  const takesParams = (kind === 'action' || kind === 'guard') && typeof reference === 'object';
  const name = takesParams ? fieldsOf(reference).type : reference;
  return typeof name === 'string' ? name : null;
}

/** What an action, guard or actor stands for, whether it is written in place or by name. */
export function resolved(machine: AnyStateMachine, kind: Kind, reference: unknown): unknown {
  const name = nameOf(kind, reference);
  return name === null ? reference : implementationOf(machine, kind, name);
}

/** XState gives an inline actor a name of its own, so this reads what was written. */
const invokedBy = (node: AnyStateNode): unknown[] =>
  [node.config.invoke ?? []].flat().map((invoke) => fieldsOf(invoke).src);

function missingIn(machine: AnyStateMachine, node: AnyStateNode): string[] {
  const missing: string[] = [];
  const seen = new Set<string>();
  const follow = (kind: Kind, reference: unknown): void => {
    const name = nameOf(kind, reference);
    if (name !== null) {
      const phrase = `${kind} ${quote(name)}`;
      if (seen.has(kind + name)) return;
      seen.add(kind + name);
      const implementation = implementationOf(machine, kind, name);
      if (implementation === undefined) missing.push(phrase);
      else if (kind === 'guard' || typeof implementation === 'function') follow(kind, implementation);
      return;
    }
    // XState's own actions and guards carry the names that they use.
    const { guards, delay, src } = fieldsOf(reference);
    if (kind === 'guard' && Array.isArray(guards)) for (const part of guards) follow('guard', part);
    if (kind !== 'action') return;
    follow('delay', delay);
    follow('actor', src);
  };
  for (const { delay } of node.after) follow('delay', delay);
  for (const { guard } of transitionsOf(node)) follow('guard', guard);
  for (const action of actionsOf(node)) follow('action', action);
  for (const src of invokedBy(node)) follow('actor', src);
  return missing;
}

export const undefinedNames = (machine: AnyStateMachine): Finding[] =>
  withDescendants(machine.root).flatMap((node) =>
    missingIn(machine, node).map((phrase) => ({
      code: 'undefined_name',
      state: node.id,
      message: `The ${phrase} has no implementation. Give it one in setup() or provide().`,
    })),
  );

/** The machines that a machine invokes, at any depth. Each comes once, with the first state that invokes it. */
export function invokedMachines(root: AnyStateMachine): Map<AnyStateMachine, string> {
  const found = new Map([[root, '']]);
  for (const machine of found.keys()) {
    for (const node of withDescendants(machine.root)) {
      for (const logic of invokedBy(node).map((src) => resolved(machine, 'actor', src))) {
        if (isMachine(logic) && !found.has(logic)) found.set(logic, node.id);
      }
    }
  }
  found.delete(root);
  return found;
}
