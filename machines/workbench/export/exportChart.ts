import { listOf } from '../../building/reader/wording';
import { InputError } from '../../errors';
import { asMachine, type MachineLike } from '../anyXState';
import { chartGraph, type ChartGraph } from '../graph';
import { toMermaid } from './mermaid';
import { toScxml } from './scxml';
import { toSvg } from './svg';

const toJson = (graph: ChartGraph): string => JSON.stringify({ version: 1, ...graph }, null, 2);
const WRITERS = { svg: toSvg, mermaid: toMermaid, scxml: toScxml, json: toJson };

export type ChartFormat = keyof typeof WRITERS;

/** Any XState 5 machine as the text of a file. */
export async function exportChart(machine: MachineLike, format: ChartFormat): Promise<string> {
  if (!Object.hasOwn(WRITERS, format))
    throw new InputError(`The format must be ${listOf(Object.keys(WRITERS), 'or')}.`);
  return `${await WRITERS[format](chartGraph(asMachine(machine)))}\n`;
}
