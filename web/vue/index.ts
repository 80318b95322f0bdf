export { StateChart } from '../workbench/charts/packagedStateChart';
export type { StateChartProps } from '../workbench/charts/defineStateChart';
export type { StateTimer } from '../../machines/workbench/inspection/feed';
export { useClient, type Link, type LinkState } from './useClient';
export { useCompartment, useLift, useLifts } from './useLifts';
export { useFrame, type Frame } from './useFrame';
