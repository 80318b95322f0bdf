import Elk from 'elkjs/lib/elk.bundled.js';
import { beforeAll, describe, expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { compartmentMachine } from '../../../machines/compartment/compartment';
import { cabinMachine } from '../../../machines/lift/cabin';
import { doorMachine } from '../../../machines/lift/door';
import { serviceMachine } from '../../../machines/service/service';
import { foldChart } from '../../../machines/workbench/fold';
import { chartGraph, lineage } from '../../../machines/workbench/graph';
import { fitScale, layoutChart, PANE } from '../../../machines/workbench/layout';
import { FONT_PX } from '../../../machines/workbench/text';
import { detailFor } from '../../../web/workbench/charts/useNavigation';
import { clinicMachine } from './clinic';
import { playerMachine } from './player';

const awkwardMachine = createMachine({
  id: 'canvas',
  initial: 'a parent whose name is far wider than its only child',
  on: { RESTART: { target: '#canvas', reenter: true }, '*': '.constructor' },
  states: {
    'a parent whose name is far wider than its only child': {
      id: 'wide',
      initial: 'x',
      on: { AGAIN: { target: '#wide', reenter: true }, ÉTÉ: 'constructor' },
      states: { x: { on: { UP: '#wide' } } },
    },
    constructor: { on: { 進む: '<b>' } },
    '<b>': {},
  },
});

const SLACK_PX = 0.5;
const overlap = (a, b) =>
  a.x + SLACK_PX < b.x + b.width &&
  b.x + SLACK_PX < a.x + a.width &&
  a.y + SLACK_PX < b.y + b.height &&
  b.y + SLACK_PX < a.y + a.height;
const holds = (outer, { x, y, width = 0, height = 0 }, margin = SLACK_PX) =>
  x >= outer.x - margin &&
  y >= outer.y - margin &&
  x + width <= outer.x + outer.width + margin &&
  y + height <= outer.y + outer.height + margin;
const onBorder = (box, point) => holds(box, point, 1) && !holds(box, point, -1);
const segments = (points) =>
  points.slice(1).map((b, index) => {
    const a = points[index];
    return {
      x: Math.min(a.x, b.x),
      y: Math.min(a.y, b.y),
      width: Math.abs(a.x - b.x),
      height: Math.abs(a.y - b.y),
    };
  });
const words = (line) => line.spans.map(({ text }) => text).join(' ');

describe.each([
  ['cabin', cabinMachine, true],
  ['plain cabin', cabinMachine, true, 'plain'],
  ['service', serviceMachine, true],
  ['plain service', serviceMachine, true, 'plain'],
  ['door', doorMachine, true],
  ['compartment', compartmentMachine, true],
  ['nested and parallel', playerMachine, false],
  ['clinic', clinicMachine, false],
  ['collapsed cabin', cabinMachine, false, 'full', { collapsed: ['cabin.doors'] }],
  ['focused cabin', cabinMachine, false, 'plain', { focus: 'cabin.moving', collapsed: [] }],
  ['awkward', awkwardMachine, false],
  ['empty', createMachine({}), false],
])('the %s chart', (_, machine, ours, detail = 'full', folds = { collapsed: [] }) => {
  const graph = foldChart(chartGraph(machine), folds);
  let layout, lines, arrows;
  const boxOf = (id) => layout.states.find((state) => state.id === id);

  beforeAll(async () => {
    layout = await layoutChart(graph, new Elk(), detail);
    lines = [...layout.states, ...layout.edges].flatMap((part) => part.lines);
    const routes = [
      ...layout.edges.map(({ points }) => points),
      ...layout.states.map((s) => s.initialArrow ?? []),
    ];
    arrows = routes.flatMap(segments);
  });

  test('has no text over other text, under an arrow, across a border or off the canvas', () => {
    const clashes = lines.filter(
      (line) =>
        lines.some((other) => other !== line && overlap(line, other)) ||
        arrows.some((arrow) => overlap(line, arrow)) ||
        layout.states.some((state) => overlap(line, state) && !holds(state, line)) ||
        !holds({ ...layout, x: 0, y: 0 }, line),
    );
    expect(clashes.map(words)).toEqual([]);
  });

  test('keeps each state inside its ancestors, around its own text and clear of the rest', () => {
    const nested = (a, b) => lineage(graph.states, a.id).includes(b.id);
    const misplaced = layout.states.filter(
      (state) =>
        (state.parent !== null && !state.lines.every((line) => holds(state, line))) ||
        layout.states.some((other) =>
          nested(state, other) ? !holds(other, state) : !nested(other, state) && overlap(state, other),
        ),
    );
    expect(misplaced.map(({ id }) => id)).toEqual([]);
  });

  test('runs each arrow from its source to its target, through no plain state', () => {
    const leaves = layout.states.filter(({ kind }) => kind !== 'compound' && kind !== 'parallel');
    const astray = layout.edges.filter(
      ({ source, target, points }) =>
        !onBorder(boxOf(source), points[0]) ||
        !onBorder(boxOf(target), points.at(-1)) ||
        segments(points).some((segment) => leaves.some((leaf) => overlap(segment, leaf))),
    );
    expect(astray).toEqual([]);
  });

  test('has every state, and an arrow for each transition that leads somewhere', () => {
    expect(layout.states.map(({ id }) => id)).toEqual(graph.states.map(({ id }) => id));
    expect(new Set(layout.edges.flatMap(({ transitions }) => transitions))).toEqual(
      new Set(graph.transitions.filter(({ targets }) => targets.length > 0).map(({ id }) => id)),
    );
  });

  if (detail === 'full')
    test('shows every transition: as an arrow to each target, or else listed in its state', () => {
      const missing = graph.transitions.filter(({ id, source, targets }) => {
        const parts = targets.map((to) =>
          layout.edges.find((edge) => edge.source === source && edge.target === to),
        );
        return !(parts.length ? parts : [boxOf(source)]).every((part) =>
          part?.lines.some((l) => l.transition === id),
        );
      });
      expect(missing).toEqual([]);
    });

  if (!ours) return;

  if (detail === 'full' && graph.states.some(({ deadline }) => deadline))
    test('says how long each timed state lasts', () => {
      for (const { id, key, deadline } of graph.states.filter((state) => state.deadline)) {
        expect(boxOf(id).lines.map(words).join(' ')).toContain(`${key} lasts ${deadline.after}`);
      }
    });

  if (detail === detailFor(graph))
    test('fits the dashboard pane with text of 11 px or more', () => {
      expect(FONT_PX * fitScale(layout, PANE)).toBeGreaterThanOrEqual(11);
    });
});
