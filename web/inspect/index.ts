export { inspect, type InspectOptions } from './inspect';
export type { Expectation, TestAdapter, TestModel } from '../../machines/tooling/testgen/model';
export { pathPlayer } from '../../machines/tooling/testgen/pathPlayer';
export { checkMachine, type CheckReport, type RuleResult } from '../../machines/tooling/check';
export { exportChart, type ChartFormat } from '../../machines/tooling/export/exportChart';
