import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { exportChart } from '../../../machines/workbench/export/exportChart';
import { collapsedAt, foldChart, legibleDepth } from '../../../machines/workbench/fold';
import { chartGraph } from '../../../machines/workbench/graph';
import { layoutGraph } from '../../../machines/workbench/layoutMachine';
import { textOf } from '../../../machines/workbench/phrases';
import { clinicMachine, largeMachine } from './clinic';

const clinic = chartGraph(clinicMachine);
const keys = ({ states }) => states.map(({ key }) => key).join(' ');
const routes = ({ transitions }) =>
  transitions.map(({ source, event, targets, outside = [] }) =>
    [source, event, ...targets, ...outside].join(' '),
  );
async function wordsOf(graph, detail?) {
  const { states, edges } = await layoutGraph(graph, detail);
  return [...states, ...edges].flatMap(({ lines }) => lines.map((line) => textOf([line])));
}

test('a collapsed state takes the arrows of those that it hides, and drops the ones between them', () => {
  const folded = foldChart(clinic, { collapsed: ['clinic.care', 'clinic.care.ward'] });
  expect(keys(folded)).toBe('clinic desk care home');
  expect(folded.states[2]).toMatchObject({ children: [], initial: null, hides: 5 });
  expect(routes(folded)).toEqual([
    'clinic.desk GO clinic.care',
    'clinic.desk GO clinic.care',
    'clinic.desk GO clinic.home',
    'clinic.care LEAVE clinic.home',
  ]);
});

test('a focus becomes the root, and a way out of it names its target', async () => {
  const focus = 'clinic.care';
  const folded = foldChart(clinic, { focus, collapsed: collapsedAt(clinic, 1, focus) });
  expect([folded.id, folded.states[0].parent, keys(folded)]).toEqual([focus, null, 'care exam ward back']);
  expect(routes(folded)).toEqual(['clinic.care.exam ADMIT clinic.care.ward', 'clinic.care.ward LEAVE home']);
  for (const detail of ['plain', 'full']) expect(await wordsOf(folded, detail)).toContain('LEAVE → home');
});

test('a chart opens with as many whole levels as can be read', () => {
  expect(legibleDepth(clinic)).toBe(Infinity);
  expect(legibleDepth(chartGraph(largeMachine))).toBe(1);
  expect(legibleDepth(chartGraph(largeMachine), 'large.wing0')).toBe(Infinity);
});

test('the full level numbers branches and shows tags, and the plain one has names alone', async () => {
  const words = (await wordsOf(clinic)).join(' ');
  for (const phrase of ['GO #1 [isUrgent]', 'GO #2 [isKnown]', 'GO #3 [else]', '#open', 'ADMIT / note'])
    expect(words).toContain(phrase);
  expect((await wordsOf(clinic, 'plain')).filter((text) => /[[#]|note/.test(text))).toEqual([]);
});

test("a history state's circle holds its letter, and its tooltip the rest", async () => {
  const { lines } = (await layoutGraph(clinic)).states.find(({ kind }) => kind === 'history');
  expect(lines.map((line) => [textOf([line]), line.description])).toEqual([['H', 'back: exit / tidyUp']]);
});

test('a machine that invokes itself is described once', () => {
  const machine = createMachine({ id: 'again', invoke: { src: 'self' } });
  machine.implementations.actors.self = machine;
  const { invoked } = chartGraph(machine);
  expect(invoked.map(({ id, states }) => [id, states[0].invokes[0].chart])).toEqual([['again', 0]]);
});

test.each([
  ['json', { depth: 0 }, 'whole number'],
  ['json', { depth: NaN }, 'whole number'],
  ['json', { focus: 'cure' }, 'no state'],
  ['json', { focus: 'desk' }, 'no states inside'],
  ['json', { detail: 'plain' }, 'Only a picture'],
  ['svg', { detail: 'some' }, 'plain or full'],
  ['scxml', { depth: 1 }, 'whole machine'],
])('%s with %o is refused', async (format, options, cause) => {
  await expect(exportChart(clinicMachine, format, options)).rejects.toThrow(cause);
});
