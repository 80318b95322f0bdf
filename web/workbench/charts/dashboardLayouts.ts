import charts from 'virtual:chart-layouts';
import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import type { ChartGraph } from '../../../machines/workbench/graph';
import type { Detail } from '../../../machines/workbench/phrases';
import { signatureOf } from './signature';
import { remembering, type LayoutEngine } from './useLayout';

export type OurChart = keyof typeof charts;

const PATIENCE_S = 60;

export const ourChart = (chart: ChartGraph): OurChart | undefined =>
  Object.hasOwn(charts, chart.id) && signatureOf(charts[chart.id as OurChart].graph) === signatureOf(chart)
    ? (chart.id as OurChart)
    : undefined;

async function layOutInWorker(chart: ChartGraph, detail: Detail): Promise<ChartLayout> {
  const [{ default: Elk }, { default: workerUrl }, { layoutChart }] = await Promise.all([
    import('elkjs/lib/elk-api.js'),
    import('elkjs/lib/elk-worker.min.js?url'),
    import('../../../machines/workbench/layout'),
  ]);
  const worker = new Worker(workerUrl);
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise<ChartLayout>((resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`its layout took over ${PATIENCE_S} s.`)), PATIENCE_S * 1000);
    worker.addEventListener('error', () => reject(new Error('the layout engine did not load.')));
    layoutChart(chart, new Elk({ workerFactory: () => worker }), detail).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    worker.terminate();
  });
}

const foreignLayout = remembering(layOutInWorker);

/** Our charts were laid out by the build. Any other, or a folded one, loads ELK, off the main thread. */
export const dashboardLayout: LayoutEngine = (chart, detail) => {
  const ours = ourChart(chart);
  return ours ? charts[ours][detail] : foreignLayout(chart, detail);
};
