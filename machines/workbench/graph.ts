import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { DeadlineMeta } from '../deadline';
import { describeAction, describeGuard, fieldsOf, raisedBy, writtenActions } from './describe';
import { eventTypeOf, transitionId } from './transitionIds';

type StateKind = 'atomic' | 'compound' | 'parallel' | 'final' | 'history';

export interface ChartState {
  /** XState's id for the state node. */
  readonly id: string;
  readonly key: string;
  readonly kind: StateKind;
  readonly parent: string | null;
  readonly children: readonly string[];
  /** The child that a compound state starts in, and the actions of that step. */
  readonly initial: { readonly target: string; readonly actions: readonly string[] } | null;
  /** What a history state remembers, and where it leads before there is anything to remember. */
  readonly history: { readonly deep: boolean; readonly defaults: readonly string[] } | null;
  readonly description: string | null;
  readonly entry: readonly string[];
  readonly exit: readonly string[];
  /** `chart` is a machine's place in the outermost graph's `invoked`. */
  readonly invokes: readonly { readonly id: string; readonly name: string; readonly chart?: number }[];
  readonly tags?: readonly string[];
  /** In a folded chart, how many states a collapsed one holds. */
  readonly hides?: number;
  readonly deadline: DeadlineMeta['deadline'] | null;
}

type Trigger =
  | { readonly kind: 'event' | 'always' }
  | { readonly kind: 'after'; readonly delay: number | string }
  | { readonly kind: 'done'; readonly state: string }
  | { readonly kind: 'invoke'; readonly actor: string; readonly outcome: string };

export interface ChartTransition {
  /** What `transitionId` gives for the live transition. */
  readonly id: string;
  readonly source: string;
  /** Empty for a targetless transition. */
  readonly targets: readonly string[];
  /** In a folded chart, the names of the targets outside the focus. */
  readonly outside?: readonly string[];
  /** The event type as XState spells it. Empty for `always`. */
  readonly event: string;
  readonly trigger: Trigger;
  readonly guard: string | null;
  readonly actions: readonly string[];
  readonly reenter: boolean;
  readonly description: string | null;
}

/** A machine's structure as plain JSON. */
export interface ChartGraph {
  /** The id of the root state. */
  readonly id: string;
  /** In document order, so the root is first and a parent precedes its children. */
  readonly states: readonly ChartState[];
  /** The candidates for one event in one state stand together, in the order that they are tried. */
  readonly transitions: readonly ChartTransition[];
  /** The events that the machine raises within a step. `*` stands for one that is chosen at run time. */
  readonly raises: readonly string[];
  /** The machines that it invokes, and those that they invoke, each once. */
  readonly invoked?: readonly ChartGraph[];
}

const MAX_INVOKED_CHARTS = 32;

const childrenOf = (node: AnyStateNode): AnyStateNode[] => Object.values(node.states);
export const withDescendants = (node: AnyStateNode): AnyStateNode[] => [
  node,
  ...childrenOf(node).flatMap(withDescendants),
];

export const transitionsOf = (node: AnyStateNode): AnyTransitionDefinition[] => [
  ...(node.always ?? []),
  ...[...node.transitions.values()].flat(),
];

function invokesOf(node: AnyStateNode): ChartState['invokes'] {
  const written = [node.config.invoke ?? []].flat().map(fieldsOf);
  return node.invoke.map(({ id }, index) => {
    const name = written[index]?.id ?? written[index]?.src;
    return { id, name: typeof name === 'string' ? name : `actor ${index + 1}` };
  });
}

function historyOf(node: AnyStateNode): ChartState['history'] {
  const { parent, machine } = node;
  if (node.type !== 'history' || !parent) return null;
  const resolve = (target: string): string =>
    machine.getStateNodeById(target.startsWith('#') ? target : `#${parent.id}.${target}`).id;
  return { deep: node.history === 'deep', defaults: [node.config.target ?? []].flat().map(resolve) };
}

function initialOf(node: AnyStateNode): ChartState['initial'] {
  const target = node.type === 'compound' ? node.initial.target[0] : undefined;
  return target ? { target: target.id, actions: node.initial.actions.map(describeAction) } : null;
}

function deadlineOf(node: AnyStateNode): ChartState['deadline'] {
  const { event, after } = fieldsOf(fieldsOf(node.meta).deadline);
  return typeof event === 'string' && typeof after === 'string' ? { event, after } : null;
}

/** Adds the machines that a state invokes to those found so far, and notes their places there. */
function linkedInvokes(node: AnyStateNode, found: AnyStateMachine[]): ChartState['invokes'] {
  const written = [node.config.invoke ?? []].flat().map(fieldsOf);
  return invokesOf(node).map((invoke, index) => {
    const src = written[index]?.src;
    const logic = typeof src === 'string' ? fieldsOf(node.machine.implementations.actors)[src] : src;
    if (!('root' in fieldsOf(logic))) return invoke;
    const machine = logic as AnyStateMachine;
    if (!found.includes(machine) && found.length < MAX_INVOKED_CHARTS) found.push(machine);
    return found.includes(machine) ? { ...invoke, chart: found.indexOf(machine) } : invoke;
  });
}

const chartState = (node: AnyStateNode, found: AnyStateMachine[]): ChartState => ({
  id: node.id,
  key: node.key,
  kind: node.type,
  parent: node.parent?.id ?? null,
  children: childrenOf(node).map((child) => child.id),
  initial: initialOf(node),
  history: historyOf(node),
  description: node.description ?? null,
  entry: writtenActions(node, 'entry').map(describeAction),
  exit: writtenActions(node, 'exit').map(describeAction),
  invokes: linkedInvokes(node, found),
  ...(node.tags.length > 0 && { tags: node.tags }),
  deadline: deadlineOf(node),
});

function triggerOf(transition: AnyTransitionDefinition): Trigger {
  const eventType = eventTypeOf(transition);
  const { delay } = fieldsOf(transition);
  if (eventType === '') return { kind: 'always' };
  if (typeof delay === 'number' || typeof delay === 'string') return { kind: 'after', delay };
  const state = /^xstate\.done\.state\.([^*]+)$/s.exec(eventType)?.[1];
  if (state !== undefined) return { kind: 'done', state };
  const [, outcome, id] = /^xstate\.(done|error|snapshot)\.(?:actor\.)?(.+)$/s.exec(eventType) ?? [];
  const invoke = invokesOf(transition.source).find((candidate) => candidate.id === id);
  return outcome && invoke ? { kind: 'invoke', actor: invoke.name, outcome } : { kind: 'event' };
}

const chartTransition = (transition: AnyTransitionDefinition): ChartTransition => ({
  id: transitionId(transition),
  source: transition.source.id,
  targets: transition.target?.map((target) => target.id) ?? [],
  event: eventTypeOf(transition),
  trigger: triggerOf(transition),
  guard: transition.guard === undefined ? null : describeGuard(transition.guard),
  actions: transition.actions.map(describeAction),
  reenter: transition.reenter,
  description: transition.description ?? null,
});

export const actionsOf = (node: AnyStateNode): unknown[] => [
  ...writtenActions(node, 'entry'),
  ...writtenActions(node, 'exit'),
  ...(node.type === 'compound' ? node.initial.actions : []),
  ...transitionsOf(node).flatMap((transition) => transition.actions),
];

function graphOf(machine: AnyStateMachine, found: AnyStateMachine[]): ChartGraph {
  const nodes = withDescendants(machine.root);
  const raised = nodes.flatMap(actionsOf).flatMap((action) => raisedBy(action, machine) ?? []);
  return {
    id: machine.root.id,
    states: nodes.map((node) => chartState(node, found)),
    transitions: nodes.flatMap(transitionsOf).map(chartTransition),
    raises: [...new Set(raised)],
  };
}

/** Describes any XState 5 machine. It walks the state nodes, because `toDirectedGraph` omits `always`. */
export function chartGraph(machine: AnyStateMachine): ChartGraph {
  const found: AnyStateMachine[] = [];
  const graph = graphOf(machine, found);
  const invoked: ChartGraph[] = [];
  // The list grows as it is read.
  for (const child of found) invoked.push(graphOf(child, found));
  return invoked.length > 0 ? { ...graph, invoked } : graph;
}

/** A state's id followed by those of its ancestors, ending with the root's. */
export function lineage(states: readonly Pick<ChartState, 'id' | 'parent'>[], id: string): string[] {
  const parent = states.find((state) => state.id === id)?.parent ?? null;
  return parent === null ? [id] : [id, ...lineage(states, parent)];
}
