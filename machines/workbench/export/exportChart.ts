import { listOf } from '../../building/reader/wording';
import { InputError } from '../../errors';
import { asMachine, type MachineLike } from '../anyXState';
import styles from '../chart.css?raw';
import { drawChart } from '../drawing';
import { chartGraph, type ChartGraph } from '../graph';
import { layoutGraph } from '../layoutMachine';
import { toMermaid } from './mermaid';
import { toScxml } from './scxml';
import { writeXml, xml } from './xml';

/** A picture that needs no other file, and follows its viewer's light or dark scheme. */
async function toSvg(graph: ChartGraph, inOutline = false): Promise<string> {
  const layout = await layoutGraph(graph, inOutline);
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
  outline: (graph: ChartGraph) => toSvg(graph, true),
  mermaid: toMermaid,
  scxml: toScxml,
  json: toJson,
};

export type ChartFormat = keyof typeof WRITERS;

/** Any XState 5 machine as the text of a file. */
export async function exportChart(machine: MachineLike, format: ChartFormat): Promise<string> {
  if (!Object.hasOwn(WRITERS, format))
    throw new InputError(`The format must be ${listOf(Object.keys(WRITERS), 'or')}.`);
  return `${await WRITERS[format](chartGraph(asMachine(machine)))}\n`;
}
