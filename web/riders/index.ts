export type { CabinPose, Cabins } from '../../machines/rider/cabins';
export { riderMachine } from '../../machines/rider/life';
export type { Block, Level } from '../../machines/rider/space/level';
export { STEP_MS } from '../../machines/rider/tuning';
export type { Ride, RideControls, RideFrame, ShownRider } from './api';
export { trackCabins } from './followedLifts';
export { joinRide, type RideOptions } from './joinRide';
