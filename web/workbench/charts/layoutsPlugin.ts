import ElkEngine from 'elkjs/lib/elk.bundled.js';
import type { Plugin } from 'vite';
import { compartmentMachine } from '../../../machines/compartment/compartment';
import { cabinMachine } from '../../../machines/lift/cabin';
import { doorMachine } from '../../../machines/lift/door';
import { serviceMachine } from '../../../machines/service/service';
import { chartGraph } from '../../../machines/workbench/graph';
import { layoutChart } from '../../../machines/workbench/layout';

const MODULE_ID = 'virtual:chart-layouts';
const RESOLVED_ID = `\0${MODULE_ID}`;

/** Serves our charts and their layouts as data, so that neither ELK nor the machines reach the dashboard's bundle. */
export function chartLayouts(): Plugin {
  return {
    name: 'hoistway:chart-layouts',
    resolveId: (id) => (id === MODULE_ID ? RESOLVED_ID : null),
    async load(id) {
      if (id !== RESOLVED_ID) return null;
      const elk = new ElkEngine();
      const graphs = [cabinMachine, serviceMachine, doorMachine, compartmentMachine].map(chartGraph);
      const charts: Record<string, object> = {};
      for (const graph of graphs) {
        const [plain, full] = [await layoutChart(graph, elk, 'plain'), await layoutChart(graph, elk, 'full')];
        charts[graph.id] = { graph, plain, full };
      }
      return `export default ${JSON.stringify(charts)};`;
    },
  };
}
