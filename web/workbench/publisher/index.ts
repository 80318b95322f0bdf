export { inspect } from './inspect';
export type { ChartLayout } from '../../../machines/workbench/chartLayout';
export { checkMachine, type CheckReport } from '../../../machines/workbench/check';
export { exportChart, type ChartFormat } from '../../../machines/workbench/export/exportChart';
export type { ChartGraph } from '../../../machines/workbench/graph';
export { layoutMachine } from '../../../machines/workbench/layoutMachine';
export type { Expectation, TestAdapter, TestModel } from '../../../machines/workbench/testgen/model';
export { pathPlayer } from '../../../machines/workbench/testgen/pathPlayer';
export { generateTests, type TestSuite } from '../../../machines/workbench/testgen/suite';
