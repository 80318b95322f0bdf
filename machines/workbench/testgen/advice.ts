// Says why a transition is in no test, and what would put it in one.
import { listOf, nearestName, printable, quote } from '../../building/reader/wording';
import { fieldsOf } from '../describe';
import { lineage, type ChartTransition } from '../graph';
import { printableMessage } from './checkModel';
import type { Explorer, Visit } from './explorer';
import { isPlain, readsOfGuard, readsOfMove, type Read } from './reads';
import type { Survey } from './survey';
import { rivalsOf, ruledOut, type Uncovered, type Why } from './uncovered';

const pathsOf = (reads: readonly Read[]): string =>
  listOf([...new Set(reads.map(({ path }) => path.join('.')))], 'and');

/** How a key of the context can get a value: by the events whose `assign` names it, or else by the input. */
function howToSet({ graph, machine }: Explorer, key: string): string {
  const assigns = (action: string): boolean =>
    key in fieldsOf(fieldsOf(fieldsOf(machine.implementations.actions)[action]).assignment) ||
    (/^assign\((.*)\)$/.exec(action)?.[1]?.split(', ').includes(key) ?? false);
  const setters = graph.transitions
    .filter(({ event, actions }) => event !== '' && actions.some(assigns))
    .map(({ event, trigger }) => (trigger.kind === 'invoke' ? `the outcome of ${trigger.actor}` : event));
  return setters.length > 0
    ? `Give a sample of ${listOf([...new Set(setters)], 'or')} that sets it, or use --guards free.`
    : "Set it through the model's `input`, or use --guards free.";
}

function whyItThrew(explorer: Explorer, visit: Visit): Why {
  const cause = printableMessage(visit.outcome.fault?.error);
  const guard = /^Guard '(.*)' is not implemented/.exec(cause)?.[1];
  if (guard !== undefined) {
    const mend =
      'Provide it with machine.provide({ guards }) in the module that you name, or use --guards free.';
    return { reason: 'throws', message: `The guard ${guard} has no implementation. ${mend}` };
  }
  const { type = '', bare = false, move = {} } = visit.via?.option ?? {};
  const missing = /\b(null|undefined)\b/.exec(cause)?.[1];
  // The default outcome of an actor is undefined too, and cannot be watched.
  const isInDoubt = missing === 'undefined' && bare && !('send' in move);
  const culprit = readsOfMove(explorer, visit).findLast(({ value }) => (value ?? String(value)) === missing);
  if (culprit?.path[0] === 'context' && !isInDoubt) {
    const mend = howToSet(explorer, culprit.path[1] ?? '');
    return {
      reason: 'throws',
      message: `A guard or action threw, because ${pathsOf([culprit])} is ${missing ?? ''} then. ${mend}`,
    };
  }
  return bare
    ? {
        reason: 'needs_sample',
        message: `It needs a sample of ${type}. Without data, a guard or action threw: ${cause}`,
      }
    : { reason: 'throws', message: `A guard or action threw: ${cause}` };
}

/** The cause, if what the deciding guards read shows one. It holds however far the search got. */
function whyGuardsDecide(explorer: Explorer, transition: ChartTransition, survey: Survey): Why | null {
  const { graph, model, machine, simulator } = explorer;
  if (simulator.hasFreeGuards) return null;
  const offers = survey.offers.get(transition.id) ?? [];
  const readsIn = (visits: readonly Visit[]): Read[] =>
    [...rivalsOf(graph, transition), transition]
      .flatMap(({ source, id }) => visits.flatMap((visit) => readsOfGuard(explorer, source, id, visit)))
      .filter(({ value }) => !isPlain(value));
  const lacking = readsIn(offers.filter(({ via }) => via?.option.bare)).filter(
    ({ path, value }) => path[0] === 'event' && value === undefined,
  );
  if (lacking.length > 0 && transition.event !== '')
    return {
      reason: 'needs_sample',
      message: `It needs a sample of ${transition.event}, since a guard reads ${pathsOf(lacking)}.`,
    };
  const reads = readsIn(offers);
  const isFixed = ({ path, value }: Read): boolean =>
    survey.visits.every(({ outcome }) =>
      Object.is(
        path.reduce<unknown>((holder, key) => fieldsOf(holder)[key], outcome.snapshot),
        value,
      ),
    );
  const fixed = [...new Map(reads.map((read) => [read.path.join('.'), read])).values()];
  const [first] = fixed;
  if (!first || !fixed.every(isFixed)) return null;
  const values = fixed.map((read) => `${pathsOf([read])} is always ${printable(String(read.value))}`);
  const mend =
    typeof machine.config.context === 'function'
      ? `The model has ${model.inputs ? 'no input that changes this' : model.input === undefined ? 'no input' : 'one input'}: list others as \`inputs\`.`
      : howToSet(explorer, first.path[1] ?? '');
  return {
    reason: 'guard',
    message: `The guards never let it be taken, because ${listOf(values, 'and')}. ${mend}`,
  };
}

/** Why a search that saw every situation did not take a transition. */
function whyNot({ graph, moves }: Explorer, transition: ChartTransition, survey: Survey): Why {
  const { id, source, event, guard, trigger } = transition;
  const sampled = moves.hasSample(event);
  if (!survey.entered.has(source))
    return { reason: 'unreachable', message: `No path with these samples enters ${source}.` };
  const winners = survey.offers.get(id)?.flatMap(({ outcome }) => outcome.taken.slice(0, 1));
  if (winners) {
    const inner = graph.transitions.find(
      (other) =>
        winners.includes(other.id) &&
        other.source !== source &&
        lineage(graph.states, other.source).includes(source),
    );
    const rivals = rivalsOf(graph, transition).map((rival) => `[${rival.guard ?? ''}]`);
    if (guard === null && rivals.length > 0 && !inner)
      return {
        reason: 'shadowed',
        message: `For these samples, ${listOf(rivals, 'or')} before it is always true.`,
      };
    if (guard === null)
      return {
        reason: 'shadowed',
        message: `${inner?.id ?? 'Another transition'} is always taken in its place.`,
      };
    const bare = trigger.kind === 'event' && !sampled ? ` The model has no sample of ${event}.` : '';
    const unless = inner ? `, or ${inner.id} was taken in its place` : '';
    return {
      reason: 'guard',
      message: `Its guard [${guard}] was never true for the samples when its turn came${unless}.${bare}`,
    };
  }
  if (trigger.kind === 'after')
    return { reason: 'not_triggered', message: `${source} is always left before this timer fires.` };
  if (trigger.kind === 'done')
    return {
      reason: 'not_triggered',
      message: `${trigger.state} never finishes, or another transition takes the event.`,
    };
  return sampled || (trigger.kind === 'invoke' && trigger.outcome !== 'snapshot')
    ? { reason: 'not_triggered', message: `${event} never arrives while ${source} is active.` }
    : {
        reason: 'needs_sample',
        message: `It needs a sample of ${event}, or ${source} is always left at once.`,
      };
}

export function explain(
  explorer: Explorer,
  transition: ChartTransition,
  survey: Survey,
  limit: number,
): Uncovered {
  const fault = survey.faults.get(transition.id);
  const atLimit: Why = { reason: 'limit', message: `The search reached its limit of ${limit} steps first.` };
  const why =
    ruledOut(explorer.graph, transition, survey.unreachable) ??
    (fault && whyItThrew(explorer, fault)) ??
    whyGuardsDecide(explorer, transition, survey) ??
    (survey.limitHit ? atLimit : whyNot(explorer, transition, survey));
  const stray =
    why.reason === 'needs_sample' ? nearestName(transition.event, explorer.moves.strays) : undefined;
  const hint = stray === undefined ? '' : ` Is the model's ${quote(stray)} a misspelling of it?`;
  return { id: transition.id, reason: why.reason, message: why.message + hint };
}
