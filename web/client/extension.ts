import type { Clock } from '../../machines/clock';
import type { RideRequest } from '../../machines/rider/messages';
import type { ClientLift } from './api';
import type { KnownLift } from './following';

/** How `hoistway/riders` reaches into a client without being in its bundle. It is not for games to use. */
export interface Extension {
  readonly clock: Clock;
  /** A lift's raw state as it stands now. */
  known(id: string): KnownLift | undefined;
  show(lift: KnownLift, at: number): ClientLift;
  send(request: RideRequest, onAnswer?: (answer: unknown) => void): void;
  onRiders(listener: (payload: unknown) => void): () => void;
}
