import { not } from 'xstate';
import { transitionId } from '../../machines/workbench/transitionIds';

const nodesOf = (node) => [node, ...Object.values(node.states).flatMap(nodesOf)];
const nameOf = (action) => (typeof action === 'string' ? action : action.type);

/** One changed field of a loaded chart. `apply` returns the function that undoes it. */
const mutant = (node, name, owner, field, value) => ({
  state: node.id,
  name,
  apply() {
    const original = owner[field];
    owner[field] = value;
    return () => void (owner[field] = original);
  },
});

const droppedActions = (node, place, owner, field) =>
  owner[field].map((action, index) =>
    mutant(node, `${place}: drop action ${nameOf(action)}`, owner, field, owner[field].toSpliced(index, 1)),
  );

/** A near miss is the hardest to notice, so a target moves to the state beside it. */
function neighbourOf(node) {
  const siblings = Object.values(node.parent.states);
  return siblings[(siblings.indexOf(node) + 1) % siblings.length];
}

function transitionMutants(node, transition) {
  const id = transitionId(transition);
  const change = (what, field, value) => mutant(node, `${id}: ${what}`, transition, field, value);
  const neighbours = (transition.target ?? []).map(neighbourOf);
  return [
    // XState caches each event's candidates, so a transition is dropped by never being enabled.
    change('drop transition', 'guard', () => false),
    ...neighbours.map((other) => change(`target ${other.key}`, 'target', [other])),
    ...(transition.guard ? [change(`negate ${transition.guard}`, 'guard', not(transition.guard))] : []),
    ...droppedActions(node, id, transition, 'actions'),
  ];
}

/** Every mutant of a chart. They change the very object that the server imports, so it needs no hook. */
export const mutantsOf = (machine) =>
  nodesOf(machine.root).flatMap((node) => [
    ...droppedActions(node, `${node.id} entry`, node, 'entry'),
    ...droppedActions(node, `${node.id} exit`, node, 'exit'),
    ...[...node.transitions.values(), node.always ?? []]
      .flat()
      .flatMap((transition) => transitionMutants(node, transition)),
  ]);
