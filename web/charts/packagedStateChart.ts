import { defineStateChart } from './defineStateChart';
import { remembering } from './useLayout';

// ELK runs on the page's thread here, because each bundler has its own way of naming a worker's file.
const layOut = remembering(async (chart) => {
  const [{ default: Elk }, { layoutChart }] = await Promise.all([
    import('elkjs/lib/elk.bundled.js'),
    import('../../machines/tooling/layout'),
  ]);
  return layoutChart(chart, new Elk());
});

/** Draws any XState 5 machine, or follows a running actor. The layout engine loads with the first chart. */
export const StateChart = defineStateChart(layOut);
