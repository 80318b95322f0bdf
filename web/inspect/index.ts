export { inspect, type InspectOptions } from './inspect';
export type { Expectation, TestAdapter, TestModel } from '../../machines/tooling/testgen/model';
export { pathPlayer } from '../../machines/tooling/testgen/pathPlayer';
