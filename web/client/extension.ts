import type { TrafficRequest } from '../../machines/bank/traffic';
import type { Clock } from '../../machines/clock';
import type { RideRequest } from '../../machines/rider/messages';
import type { ClientLift } from './api';
import type { KnownLift } from './following';

/** How `hoistway/riders` and the dashboard reach into a client without being in its bundle. It is not for games to use. */
export interface Extension {
  readonly clock: Clock;
  /** A lift's raw state as it stands now. */
  known(id: string): KnownLift | undefined;
  show(lift: KnownLift, at: number): ClientLift;
  send(request: RideRequest, onAnswer?: (answer: unknown) => void): void;
  /** The dashboard's live traffic. */
  sendTraffic(request: TrafficRequest, onAnswer: (answer: unknown) => void): void;
  onRiders(listener: (payload: unknown) => void): () => void;
}
