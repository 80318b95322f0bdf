import type { Emitter } from 'nanoevents';
import type { Identity } from '../../machines/protocol/identity';
import type { Refusal } from '../../machines/protocol/result';

/** What happens on the network, for the logs and metrics. */
export type Activity = Emitter<{
  connected: (identity: Identity, address: string) => void;
  disconnected: (identity: Identity, cause: string) => void;
  signInRefused: (refusal: Refusal, address: string | undefined) => void;
  violated: (identity: Identity, fault: string) => void;
}>;
