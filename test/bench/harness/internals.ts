// What the peers and the micro-benchmarks need beyond the public entries.
export { liftHeight, liftSnapshot } from '../../../machines/protocol/lift';
export { opennessAt } from '../../../machines/lift/doorPhase';
export { systemClock } from '../../../server/engine/systemClock';
export { World } from '../../../server/engine/world/world';
export { DISPATCHERS } from '../../../machines/bank/dispatcher';
export { planTraffic } from '../../../server/engine/traffic/plan';
export { finish, handlingCapacity, study } from '../../../server/engine/traffic/study';
