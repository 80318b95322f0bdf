import type { ChartGraph } from '../../../machines/workbench/graph';

/** Tells our charts from others of the same name, whatever order their fields arrived in. */
export const signatureOf = ({ states, transitions }: ChartGraph): string =>
  JSON.stringify([
    states.map(({ id, entry }) => [id, entry]),
    transitions.map(({ id, targets, guard, actions }) => [id, targets, guard, actions]),
  ]);
