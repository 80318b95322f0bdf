import ElkEngine from 'elkjs/lib/elk.bundled.js';
import type { Plugin } from 'vite';
import { compartmentMachine } from '../../../machines/compartment/compartment';
import { cabinMachine } from '../../../machines/lift/cabin';
import { doorMachine } from '../../../machines/lift/door';
import { chartGraph } from '../../../machines/workbench/graph';
import { layoutChart } from '../../../machines/workbench/layout';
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
      const layouts = {
        cabin: await layoutChart(chartGraph(cabinMachine), elk),
        door: await layoutChart(chartGraph(doorMachine), elk),
        compartment: await layoutChart(chartGraph(compartmentMachine), elk),
      };
      const signatures = Object.fromEntries(
        [cabinMachine, doorMachine, compartmentMachine].map((machine) => [
          machine.id,
          signatureOf(chartGraph(machine)),
        ]),
      );
      return `export default ${JSON.stringify(layouts)}; export const signatures = ${JSON.stringify(signatures)};`;
    },
  };
}
