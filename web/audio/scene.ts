import type { Profile } from '../../machines/lift/profile';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { Vec3 } from '../../machines/math';
import type { ClientLift } from '../client/clientLift';

/** A game that builds its own scenes may leave these out. */
type Warnings = Partial<Pick<ClientLift, 'service' | 'nudging' | 'overloaded' | 'restrictions'>>;

/** The part of a client's lift that can be heard. */
export interface HeardLift
  extends
    Warnings,
    Pick<
      ClientLift,
      | 'id'
      | 'state'
      | 'activeFloor'
      | 'originFloor'
      | 'targetFloor'
      | 'requested'
      | 'travelMs'
      | 'remainingMs'
      | 'taperMs'
      | 'doorOpenness'
      | 'shownSpeed'
      | 'shownPosition'
    > {
  readonly tuning: Pick<Profile, 'cruiseSpeed' | 'doorOpenMs' | 'doorCloseMs' | 'sounds'>;
  readonly flags: { readonly powered: boolean };
}

/** A pair of ears in the world, where z is up. */
export interface Listener {
  readonly position: Vec3;
  /** The way it faces, of any length. */
  readonly forward: Vec3;
}

/** What should sound, at one instant. Whatever is left out falls silent and is forgotten. */
export interface SoundScene {
  readonly lifts?: readonly HeardLift[] | undefined;
  readonly compartments?: readonly CompartmentSnapshot[] | undefined;
  /** Without one, everything is heard from close by. */
  readonly listener?: Listener | undefined;
}
