// What the peers and the micro-benchmarks need beyond the public entries.
export { liftHeight, liftSnapshot } from '../../../machines/protocol/lift';
export { opennessAt } from '../../../machines/lift/doorPhase';
export { systemClock } from '../../../server/engine/systemClock';
export { World } from '../../../server/engine/world/world';
export { DISPATCHERS } from '../../../machines/bank/dispatcher';
export { planTraffic } from '../../../server/engine/traffic/plan';
export { finish, handlingCapacity, study } from '../../../server/engine/traffic/study';
export { resolveRiderSettings } from '../../../server/engine/riderOptions';
export { Riders } from '../../../server/engine/world/riders/riders';
export { Crowd } from '../../../server/engine/world/riders/crowd';
export { unpackInput } from '../../../machines/rider/messages';
export { STEP_MS } from '../../../machines/rider/tuning';
export { stepsASendAmong } from '../../../server/engine/world/riders/inputQueue';
export { PACKING_VERSION } from '../../../machines/protocol/messages';
export { VirtualClock } from '../../support/virtualClock';
