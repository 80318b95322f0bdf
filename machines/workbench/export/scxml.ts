import { lineage, type ChartGraph, type ChartState, type ChartTransition } from '../graph';
import { writeXml, xml, type XmlElement } from './xml';

/** How the names of the events that an interpreter raises by itself begin. */
const INTERPRETER_EVENTS = ['done.state.', 'error.execution'];

const cleaned = (text: string): string =>
  text
    .replace(/[^\w.-]/g, '_')
    .replace(/\.(?=\.|$)/g, '_')
    .replace(/^(?![A-Za-z_])/, '_');

/** Gives each text a valid XML name of its own. A text that is one already keeps it. */
function namer(texts: readonly string[]): (text: string) => string {
  const names = new Map(texts.filter((text) => cleaned(text) === text).map((text) => [text, text]));
  const used = new Set(names.values());
  return (text) => {
    let name = names.get(text);
    if (name !== undefined) return name;
    name = cleaned(text);
    for (let count = 2; used.has(name); count++) name = `${cleaned(text)}_${count}`;
    names.set(text, name);
    used.add(name);
    return name;
  };
}

/** XState tries an exact event before a wildcard, and a longer wildcard before a shorter. */
const rank = ({ event }: ChartTransition): number => (event.endsWith('*') ? 1 / event.length : 0);
const block = (tag: string, children: XmlElement[]): XmlElement[] =>
  children.length > 0 ? [xml(tag, {}, children)] : [];
const ifChanged = (original: string, name: string | null): string | null =>
  original === name ? null : original;

/** An SCXML document. A guard passes while its name is in the data item `passing`, which the host sets. */
export function toScxml(graph: ChartGraph): string {
  const events = graph.transitions.map(({ event }) => event);
  const stateName = namer(graph.states.map(({ id }) => id));
  const eventName = namer(events);
  const stateList = (ids: readonly string[]): string => ids.map(stateName).join(' ');
  // The root is a state of its own, to hold its handlers, so the document needs a final state beside it.
  const endId = endOf(graph.id);
  // XState has no such events, so its wildcards must not take them.
  const addedEvents = graph.states
    .filter(
      ({ kind, parent }) =>
        kind === 'final' && graph.states.some((one) => one.id === parent && one.kind === 'parallel'),
    )
    .map(({ id }) => `done.state.${stateName(id)}`);

  function endOf(state: string): string {
    let end = `${state}.end`;
    while (graph.states.some(({ id }) => id === end)) end += '_';
    return end;
  }

  const perform = (action: string): XmlElement => {
    const raised = /^raise\((.*)\)$/s.exec(action)?.[1];
    return raised !== undefined && graph.raises.includes(raised)
      ? xml('raise', { event: eventName(raised) })
      : xml('log', { label: action });
  };

  function descriptor({ event, trigger }: ChartTransition): string | null {
    if (trigger.kind === 'always') return null;
    if (trigger.kind === 'done') return `done.state.${stateName(trigger.state)}`;
    if (event === '*') return event;
    return event.endsWith('.*') ? `${eventName(event.slice(0, -2))}.*` : eventName(event);
  }

  function condition(transition: ChartTransition): string {
    const { id, guard, event, trigger } = transition;
    // In SCXML, "a" also matches "a.b", and a state's done event those of its children.
    const isPrefix =
      trigger.kind === 'done' ||
      [...events, ...INTERPRETER_EVENTS].some((other) => other.startsWith(`${event}.`));
    const isOverOwn =
      event.endsWith('.*') && INTERPRETER_EVENTS.some((own) => own.startsWith(event.slice(0, -1)));
    return [
      ...(isOverOwn ? INTERPRETER_EVENTS.map((own) => `_event.name.indexOf("${own}") !== 0`) : []),
      ...(event === '*' ? addedEvents.map((added) => `_event.name !== "${added}"`) : []),
      ...(isPrefix && event !== '' ? [`_event.name === ${JSON.stringify(descriptor(transition))}`] : []),
      ...(guard === null
        ? []
        : [`passing.indexOf(${JSON.stringify(/\binline\b/.test(guard) ? id : guard)}) !== -1`]),
    ].join(' && ');
  }

  function transitionElement(state: ChartState, transition: ChartTransition): XmlElement {
    const { event, targets, reenter, actions, description } = transition;
    const internal = !reenter && targets.every((id) => lineage(graph.states, id).includes(state.id));
    // Without `reenter`, a state that targets itself stays, and only its children start again.
    const restart = state.initial ? [state.initial.target] : startsOf(state);
    const aims = targets.flatMap((id) => (internal && id === state.id ? restart : [id]));
    const attributes = {
      event: descriptor(transition),
      cond: condition(transition),
      target: stateList(aims),
      type: internal && aims.length > 0 ? 'internal' : null,
      'hw:event': ifChanged(event, descriptor(transition)),
      'hw:description': description,
    };
    return xml('transition', attributes, actions.map(perform));
  }

  const childrenOf = (id: string | null): ChartState[] => graph.states.filter(({ parent }) => parent === id);
  const startsOf = ({ id }: ChartState): string[] =>
    childrenOf(id)
      .filter(({ kind }) => kind !== 'history')
      .map((child) => child.id);

  function stateElement(state: ChartState, parent?: ChartState): XmlElement {
    const { id, kind, history, initial } = state;
    const names = {
      id: stateName(id),
      'hw:id': ifChanged(id, stateName(id)),
      'hw:description': state.description,
    };
    if (history && parent) {
      const first = parent.initial?.target;
      const usual =
        first === undefined ? startsOf(parent) : first === id ? startsOf(parent).slice(0, 1) : [first];
      const target = stateList(history.defaults.length > 0 ? history.defaults : usual);
      return xml('history', { ...names, type: history.deep ? 'deep' : 'shallow' }, [
        xml('transition', { target }),
      ]);
    }
    const own = graph.transitions.filter(({ source }) => source === id).sort((a, b) => rank(a) - rank(b));
    const timers = new Map(
      own.flatMap(({ event, trigger }) =>
        trigger.kind === 'after' && typeof trigger.delay === 'number'
          ? [[eventName(event), trigger.delay]]
          : [],
      ),
    );
    const sends = [...timers].map(([event, ms]) =>
      xml('send', { id: event, event, delay: `${Math.round(ms)}ms` }),
    );
    const isFinal = kind === 'final' && parent?.kind === 'compound';
    // SCXML allows no <final> as a region, so such a region holds one, and is done from the start.
    const regionEnd =
      kind === 'final' && parent?.kind === 'parallel' ? [xml('final', { id: stateName(endOf(id)) })] : [];
    const done = `done.state.${names.id}`;
    const ending = { event: done, cond: `_event.name === "${done}"`, target: stateName(endId) };
    return xml(
      isFinal ? 'final' : kind === 'parallel' ? kind : 'state',
      {
        ...names,
        initial: initial && stateName(initial.target),
        'hw:invoke': state.invokes.map(({ name }) => name).join(', '),
      },
      [
        ...block('onentry', [...state.entry.map(perform), ...sends]),
        ...block('onexit', [
          ...state.exit.map(perform),
          ...[...timers.keys()].map((sendid) => xml('cancel', { sendid })),
        ]),
        ...(parent ? [] : [xml('transition', ending)]),
        ...(isFinal ? [] : own.map((transition) => transitionElement(state, transition))),
        ...childrenOf(id).map((child) => stateElement(child, state)),
        ...regionEnd,
      ],
    );
  }

  const attributes = {
    xmlns: 'http://www.w3.org/2005/07/scxml',
    'xmlns:hw': 'urn:hoistway:chart:1',
    version: '1.0',
    datamodel: 'ecmascript',
    initial: stateName(graph.id),
  };
  const document = xml('scxml', attributes, [
    xml('datamodel', {}, [xml('data', { id: 'passing', expr: '[]' })]),
    ...childrenOf(null).map((root) => stateElement(root)),
    xml('final', { id: stateName(endId) }),
  ]);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${writeXml(document)}`;
}
