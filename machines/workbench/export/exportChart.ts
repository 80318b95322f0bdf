import { listOf, quote } from '../../building/reader/wording';
import { InputError } from '../../errors';
import { asMachine, type MachineLike } from '../anyXState';
import styles from '../chart.css?raw';
import { drawChart } from '../drawing';
import { collapsedAt, foldChart } from '../fold';
import { chartGraph, type ChartGraph } from '../graph';
import { layoutGraph } from '../layoutMachine';
import { WORDINGS, type Detail } from '../phrases';
import { stateNamed } from '../rules';
import { toMermaid } from './mermaid';
import { toScxml } from './scxml';
import { writeXml, xml } from './xml';

/** A picture that needs no other file, and follows its viewer's light or dark scheme. */
async function toSvg(graph: ChartGraph, detail?: Detail): Promise<string> {
  const layout = await layoutGraph(graph, detail);
  const { tag, attributes, children } = drawChart(layout, { active: [], taken: [] });
  const { width, height } = layout;
  return writeXml({
    tag,
    attributes: { xmlns: 'http://www.w3.org/2000/svg', width, height, ...attributes },
    children: [
      xml('style', {}, [styles.replace(/\/\*.*?\*\//gs, '').replace(/\s+/g, ' ')]),
      xml('rect', { width: '100%', height: '100%', rx: '7', style: 'fill: var(--chart-surface)' }),
      ...children,
    ],
  });
}

const toJson = (graph: ChartGraph): string => JSON.stringify({ version: 1, ...graph }, null, 2);
const WRITERS = {
  svg: toSvg,
  mermaid: toMermaid,
  scxml: toScxml,
  json: toJson,
};

export type ChartFormat = keyof typeof WRITERS;

interface ExportOptions {
  /** Of a picture. Default: `full`. */
  readonly detail?: Detail | undefined;
  /** How many levels of states show. */
  readonly depth?: number | undefined;
  /** The one state to draw, by its id or the end of its path. */
  readonly focus?: string | undefined;
}

function folded(graph: ChartGraph, { depth, focus: name }: ExportOptions): ChartGraph {
  if (depth !== undefined && !(Number.isInteger(depth) && depth >= 1))
    throw new InputError('The depth must be a whole number, 1 or more.');
  const focus = name === undefined ? undefined : stateNamed(graph, name, 'a focus');
  if (graph.states.some(({ id, children }) => id === focus && children.length === 0))
    throw new InputError(`${quote(name ?? '')} has no states inside it. Focus on one that has.`);
  return foldChart(graph, { focus, collapsed: collapsedAt(graph, depth ?? Infinity, focus) });
}

/** Any XState 5 machine as the text of a file. */
export async function exportChart(
  machine: MachineLike,
  format: ChartFormat,
  options: ExportOptions = {},
): Promise<string> {
  const { detail, depth, focus } = options;
  if (!Object.hasOwn(WRITERS, format))
    throw new InputError(`The format must be ${listOf(Object.keys(WRITERS), 'or')}.`);
  if (detail !== undefined && !Object.hasOwn(WORDINGS, detail))
    throw new InputError(`The detail must be ${listOf(Object.keys(WORDINGS), 'or')}.`);
  if (detail === 'plain' && format !== 'svg')
    throw new InputError('Only a picture has a plain level of detail.');
  if (format === 'scxml' && (depth ?? focus) !== undefined)
    throw new InputError('SCXML must hold the whole machine to run, so it takes no depth or focus.');
  return `${await WRITERS[format](folded(chartGraph(asMachine(machine)), options), detail)}\n`;
}
