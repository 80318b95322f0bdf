import { asMachine, type MachineLike } from './anyXState';
import type { ChartLayout } from './chartLayout';
import { chartGraph, type ChartGraph } from './graph';

/** Lays out on this thread. ELK is heavy, so it loads with the first chart. */
export async function layoutGraph(graph: ChartGraph, inOutline = false): Promise<ChartLayout> {
  const [{ default: Elk }, { layoutChart, layoutOutline }] = await Promise.all([
    import('elkjs/lib/elk.bundled.js'),
    import('./layout'),
  ]);
  return (inOutline ? layoutOutline : layoutChart)(graph, new Elk());
}

/** Where a machine's states, arrows and labels go, as plain JSON. */
export const layoutMachine = async (machine: MachineLike): Promise<ChartLayout> =>
  layoutGraph(chartGraph(asMachine(machine)));
