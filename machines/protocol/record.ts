import type { CabinContext } from '../lift/cabinContext';
import type { LiftStatus } from './lift';

/** All that it takes to start a cabin's chart again where it was. A box's status is its own record. */
export interface LiftRecord extends LiftStatus, Pick<CabinContext, 'timedTrip' | 'teleportTo' | 'openedAt'> {}
