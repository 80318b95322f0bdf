export type { CabinPose, Cabins, CabinSolid, DoorwayPush } from '../../machines/rider/cabins';
export type { Block, Level } from '../../machines/rider/space/level';
export type { Ride, RideControls, RideEvents, RideFrame, ShownRider } from './api';
export { trackCabins } from './followedLifts';
export { joinRide, type RideOptions } from './joinRide';
