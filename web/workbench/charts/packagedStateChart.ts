import { layoutGraph } from '../../../machines/workbench/layoutMachine';
import { defineStateChart } from './defineStateChart';
import { remembering } from './useLayout';

// ELK runs on the page's thread here, because each bundler has its own way of naming a worker's file.
const layOut = remembering(layoutGraph);

/** Draws any XState 5 machine, or follows a running actor. The layout engine loads with the first chart. */
export const StateChart = defineStateChart(layOut);
