import { printable } from '../../building/reader/wording';
import type { ChartGraph, ChartState } from '../graph';
import { notePhrases, titlePhrase, transitionPhrase } from '../phrases';
import type { Phrase } from '../text';

/** All but plain words become entity codes. Mermaid obeys "direction LR" even inside a label. */
const escaped = (text: string): string =>
  printable(text)
    .replace(/[^\p{L}\p{N} ,./()]|(?<=direction) /giu, (character) => `#${character.codePointAt(0) ?? 0};`)
    .replace(/(?<=[\p{L}\p{N}])#95;(?=[\p{L}\p{N}])/gu, '_');

const wording = ({ spans }: Phrase): string =>
  escaped(spans.map(({ text }) => text).join(' ')).trim() || '#32;';

/** A Mermaid state diagram. States are numbered, so that no name can be taken for a keyword. */
export function toMermaid(graph: ChartGraph): string {
  const names = new Map(graph.states.map(({ id }, index) => [id, `s${index}`]));
  const nameOf = (id: string): string => names.get(id) ?? '';

  function declare(state: ChartState): string[] {
    const name = nameOf(state.id);
    const head = `state "${wording(titlePhrase(state))}" as ${name}`;
    const notes = notePhrases(graph, state).map(wording);
    const children = graph.states.filter(({ parent }) => parent === state.id);
    if (children.length === 0) {
      return [
        head,
        ...notes.map((note) => `${name} : ${note}`),
        ...(state.kind === 'final' ? [`${name} --> [*]`] : []),
      ];
    }
    const body = [
      ...children.flatMap((child, index) => [
        ...(state.kind === 'parallel' && index > 0 ? ['--'] : []),
        ...declare(child),
      ]),
      ...(state.initial ? [`[*] --> ${nameOf(state.initial.target)}`] : []),
    ];
    if (notes.length > 0) margin.push(`note right of ${name} : ${notes.join('<br>')}`);
    return [`${head} {`, ...body.map((line) => `  ${line}`), '}'];
  }

  const margin: string[] = [];
  const states = graph.states.slice(0, 1).flatMap(declare);
  // Mermaid draws only the last loop on a state, so a state's loops share one arrow.
  const loops = new Map<string, string[]>();
  const arrows = graph.transitions.flatMap((transition) => {
    const { source, targets } = transition;
    const label = wording(transitionPhrase(graph, transition));
    if (targets.includes(source)) loops.set(source, [...(loops.get(source) ?? []), label]);
    return targets
      .filter((target) => target !== source)
      .map((target) => `${nameOf(source)} --> ${nameOf(target)} : ${label}`);
  });
  for (const [id, labels] of loops) arrows.push(`${nameOf(id)} --> ${nameOf(id)} : ${labels.join('<br>')}`);
  const defaults = graph.states.flatMap(({ id, history }) =>
    (history?.defaults ?? []).map((target) => `${nameOf(id)} --> ${nameOf(target)}`),
  );
  return ['stateDiagram-v2', ...states, ...arrows, ...defaults, ...margin].join('\n  ');
}
