import { createMachine, fromCallback, type AnyStateMachine, type AnyStateNode } from 'xstate';
import { transitionsOf, withDescendants } from '../graph';
import { transitionId } from '../transitionIds';
import { prependAction } from '../xstateInternals';

/** The types of the marks. A mark's `params` is the id of its transition or state. */
export const TAKEN = 'hoistway.taken';
export const ENTERED = 'hoistway.entered';

/** Stands in for every actor but the machine itself. It is never started. */
export const STUB = fromCallback(() => undefined);

export type Config = AnyStateNode['config'];

function withStubs(config: Config): Config {
  const children = Object.entries(config.states ?? {}).map(
    ([key, child]) => [key, withStubs(child)] as const,
  );
  const invoke = [config.invoke ?? []]
    .flat()
    .map((one) => (typeof one.src === 'string' ? one : { ...one, src: STUB }));
  return { ...config, invoke, ...(config.states && { states: Object.fromEntries(children) }) };
}

/**
 * A copy of a machine whose actors are stubs, and which marks each transition that it takes. The marks are
 * actions, because XState's microstep reports also list transitions that lost a conflict between regions.
 */
export function traced(machine: AnyStateMachine): AnyStateMachine {
  const { implementations } = machine;
  const invoked = withDescendants(machine.root).flatMap((node) => node.invoke.map(({ src }) => src));
  const names = [...Object.keys(implementations.actors), ...invoked.filter((src) => typeof src === 'string')];
  const actors = Object.fromEntries(names.map((name) => [name, STUB]));
  const copy: AnyStateMachine = createMachine(
    withStubs(machine.config) as never,
    { ...implementations, actors } as never,
  );
  for (const node of withDescendants(copy.root)) {
    prependAction(node, { type: ENTERED, params: node.id });
    for (const transition of transitionsOf(node)) {
      prependAction(transition, { type: TAKEN, params: transitionId(transition) });
    }
  }
  return copy;
}
