import ElkEngine from 'elkjs/lib/elk.bundled.js';
import type { Plugin } from 'vite';
import { compartmentMachine } from '../../../machines/compartment/compartment';
import { cabinMachine } from '../../../machines/lift/cabin';
import { doorMachine } from '../../../machines/lift/door';
import { serviceMachine } from '../../../machines/service/service';
import type { ChartLayout } from '../../../machines/workbench/chartLayout';
import { chartGraph } from '../../../machines/workbench/graph';
import { layoutForPane } from '../../../machines/workbench/layout';
import { signatureOf } from './signature';

const MODULE_ID = 'virtual:chart-layouts';
const RESOLVED_ID = `\0${MODULE_ID}`;

/** Serves our charts' layouts as data, so that neither ELK nor the machines reach the dashboard's bundle. */
export function chartLayouts(): Plugin {
  return {
    name: 'hoistway:chart-layouts',
    resolveId: (id) => (id === MODULE_ID ? RESOLVED_ID : null),
    async load(id) {
      if (id !== RESOLVED_ID) return null;
      const elk = new ElkEngine();
      const graphs = [cabinMachine, serviceMachine, doorMachine, compartmentMachine].map(chartGraph);
      const layouts: Record<string, ChartLayout> = {};
      for (const graph of graphs) layouts[graph.id] = await layoutForPane(graph, elk);
      const signatures = Object.fromEntries(graphs.map((graph) => [graph.id, signatureOf(graph)]));
      return `export default ${JSON.stringify(layouts)}; export const signatures = ${JSON.stringify(signatures)};`;
    },
  };
}
