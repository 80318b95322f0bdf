import type { AnyStateMachine } from 'xstate';
import { listOf } from '../../building/reader/wording';
import { fieldsOf } from '../describe';
import { transitionsOf, withDescendants, type ChartGraph, type ChartTransition } from '../graph';
import { triggerText } from '../phrases';
import { liveTransitions, overriders } from '../shadowing';
import { transitionId } from '../transitionIds';
import type { Finding } from './findings';
import { resolved, undefinedNames } from './names';
import { finishingStates, hasEnd, loopingStates, type View } from './traps';

/** The view in which a state can be judged. There is none for a state that is unreachable or undecided. */
type ViewOf = (state: string) => View | null;

function shadowed(graph: ChartGraph, viewOf: ViewOf): Finding[] {
  const live = new Set(liveTransitions(graph));
  const causeOf = (transition: ChartTransition): string | null => {
    const { source, event } = transition;
    const first = graph.transitions.find(
      (other) => other.source === source && other.event === event && (other === transition || !other.guard),
    );
    if (first !== transition) return 'one before it has no guard';
    if (!live.has(transition)) return 'an `always` transition leaves the state at once';
    const inner = overriders(graph, transition);
    if (inner.length === 0) return null;
    const within = viewOf(source)?.situations.filter(({ active, done }) => !done && active.includes(source));
    return within?.length && within.every(({ active }) => inner.some((id) => active.includes(id)))
      ? `${listOf([...new Set(inner)], 'or')} always takes the event first`
      : null;
  };
  return graph.transitions.flatMap((transition): Finding[] => {
    const cause = causeOf(transition);
    if (cause === null) return [];
    const { source, event, guard, targets } = transition;
    const name = [
      event === '' ? 'always' : triggerText(transition),
      guard && `[${guard}]`,
      targets.length > 0 && `to ${listOf(targets, 'and')}`,
    ];
    const message = `The transition ${name.filter(Boolean).join(' ')} is never taken: ${cause}.`;
    return [{ code: 'shadowed', state: source, message }];
  });
}

function oncePerView(find: (view: View) => Set<string>): (view: View) => Set<string> {
  const answers = new Map<View, Set<string>>();
  return (view) => {
    const answer = answers.get(view) ?? find(view);
    answers.set(view, answer);
    return answer;
  };
}

function traps(
  machine: AnyStateMachine,
  graph: ChartGraph,
  viewOf: ViewOf,
  deadEnds: readonly string[],
): Finding[] {
  const isAssign = (action: unknown): boolean =>
    fieldsOf(resolved(machine, 'action', action)).type === 'xstate.assign';
  const assigning = withDescendants(machine.root)
    .flatMap(transitionsOf)
    .filter(({ actions }) => actions.some(isAssign))
    .map(transitionId);
  const looping = oncePerView((view) => loopingStates(view, ({ id }) => assigning.includes(id)));
  const finishing = oncePerView(finishingStates);
  const ends = hasEnd(graph);
  return graph.states.flatMap(({ id, kind, children }): Finding[] => {
    const view = viewOf(id);
    if (!view || kind === 'history') return [];
    if (looping(view).has(id)) {
      const message = 'Its `always` transitions go round with no way out, so the program hangs.';
      return [{ code: 'eventless_loop', state: id, message }];
    }
    if (!ends || children.length > 0 || deadEnds.includes(id) || finishing(view).has(id)) return [];
    return [{ code: 'cannot_finish', state: id, message: "No path leads from here to the machine's end." }];
  });
}

/** The findings of one machine, other than unreachable states and dead ends. */
export const lint = (
  machine: AnyStateMachine,
  graph: ChartGraph,
  viewOf: ViewOf,
  deadEnds: readonly string[],
): Finding[] => [
  ...shadowed(graph, viewOf),
  ...undefinedNames(machine),
  ...traps(machine, graph, viewOf, deadEnds),
];
