import { asMachine, type MachineLike } from './anyXState';
import type { ChartLayout } from './chartLayout';
import { chartGraph, type ChartGraph } from './graph';
import type { Detail } from './phrases';

/** Lays out on this thread. ELK is heavy, so it loads with the first chart. */
export async function layoutGraph(graph: ChartGraph, detail?: Detail): Promise<ChartLayout> {
  const [{ default: Elk }, { layoutChart }] = await Promise.all([
    import('elkjs/lib/elk.bundled.js'),
    import('./layout'),
  ]);
  return layoutChart(graph, new Elk(), detail);
}

/** Where a machine's states, arrows and labels go, as plain JSON. */
export const layoutMachine = async (machine: MachineLike): Promise<ChartLayout> =>
  layoutGraph(chartGraph(asMachine(machine)));
