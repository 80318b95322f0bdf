import type { AnyStateMachine } from 'xstate';
import { listOf, quote, suggest } from '../building/reader/wording';
import { InputError } from '../errors';
import { fieldsOf } from './describe';
import { lineage, type ChartGraph } from './graph';
import type { SafetyRule } from './safety';

const RULE_FORM = 'from A [or A2] to B only through C [on EVENT]';
const MAX_RULE_LENGTH = 1000;

/** A state by its id, or by as much of the end of its path as tells it from the others. */
export function stateNamed({ states }: ChartGraph, name: string, asker = 'a rule'): string {
  const exact = states.find(({ id }) => id === name || `#${id}` === name);
  if (exact) return exact.id;
  const keys = new Map(states.map(({ id, key }) => [id, key]));
  const pathOf = (id: string): string =>
    lineage(states, id)
      .reverse()
      .map((step) => keys.get(step))
      .join('.');
  const ids = [...keys.keys()];
  const topmost = ids.find((id) => pathOf(id) === `${states[0]?.key ?? ''}.${name}`);
  const matches =
    topmost === undefined ? ids.filter((id) => `.${pathOf(id)}`.endsWith(`.${name}`)) : [topmost];
  const [match] = matches;
  if (match === undefined)
    throw new InputError(
      `${asker.replace(/^a/, 'A')} names ${quote(name)}, which is no state. ${suggest(name, ids)}`,
    );
  if (matches.length > 1)
    throw new InputError(`In ${asker}, ${quote(name)} could be ${listOf(matches, 'or')}. Name one.`);
  return match;
}

export function parseRule(graph: ChartGraph, text: string): SafetyRule {
  if (text.length > MAX_RULE_LENGTH)
    throw new InputError(`A rule may have ${MAX_RULE_LENGTH} characters at most.`);
  // A name in double quotes is one word, whatever it holds.
  const names: string[] = [];
  const shape = text.replace(/"([^"]*)"|[^\s,]+/g, (word, quoted?: string) =>
    /^(from|or|to|only|through|on)$/.test(word) ? word : String(names.push(quoted ?? word) - 1),
  );
  const parts = /^from (\d+(?: or \d+)*) to (\d+) only through (\d+)(?: on (\d+))?$/.exec(
    shape.replace(/[\s,]+/g, ' ').trim(),
  );
  if (!parts) {
    throw new InputError(
      `The rule ${quote(text)} must read: ${RULE_FORM}. Put a name in double quotes if it has a space or is one of these words.`,
    );
  }
  const [, from = '', to, through, event] = parts;
  const state = (index?: string): string => stateNamed(graph, names[Number(index)] ?? '');
  return {
    from: from.split(' or ').map(state),
    to: state(to),
    through: { state: state(through), event: names[Number(event)] },
  };
}

/** The rules in the `meta` of a machine's root. */
export function rulesOf(machine: AnyStateMachine): string[] {
  const rules: unknown[] = [fieldsOf(machine.root.meta).rules ?? []].flat();
  if (rules.every((rule) => typeof rule === 'string')) return rules;
  throw new InputError(`The machine's meta.rules must be a list of texts that read: ${RULE_FORM}.`);
}
