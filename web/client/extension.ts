import type { TrafficRequest } from '../../machines/bank/traffic';
import type { Clock } from '../../machines/clock';
import type { ClientMessages, ServerMessages } from '../../machines/protocol/messages';
import type { Result } from '../../machines/protocol/result';
import type { RideRequest } from '../../machines/rider/messages';
import { ANSWER_TIMEOUT_MS, offline, resultIn, unanswered } from './answers';
import type { Client } from './api';
import type { ClientLift } from './clientLift';
import type { KnownLift } from './following';

export type ExtensionMessage =
  | readonly ['ride', RideRequest]
  | readonly ['xstate.inspecting', ClientMessages['xstate.inspecting']['payload']]
  | readonly ['traffic', TrafficRequest]
  | readonly ['report', { readonly name: 'vehicles' }];

/** How `hoistway/riders` and the dashboard reach into a client without being in its bundle. It is not for games to use. */
export interface Extension {
  readonly clock: Clock;
  readonly onError: (error: unknown) => void;
  /** A lift's raw state as it stands now. */
  known(id: string): KnownLift | undefined;
  /** Plays the timelines up to now, without waiting for their timer. */
  play(): void;
  show(lift: KnownLift, at: number): ClientLift;
  send(message: ExtensionMessage, onAnswer?: (answer: unknown) => void): void;
  onRiders(listener: (payload: unknown) => void): () => void;
  onInspection(listener: (message: ServerMessages['inspection']) => void): () => void;
}

export function extensionOf(client: Client): Extension {
  const extension = (client as { extension?: Extension } | null | undefined)?.extension;
  if (!extension)
    throw new TypeError('This needs a Hoistway client: give it the result of await connect(…).');
  return extension;
}

/** Sends a message that must not be sent again after a rejoin. It is always answered: a lost link is `unavailable`. */
export function askOnce(
  client: Client,
  message: ExtensionMessage,
  answer: (result: Result) => void,
  timeoutMs = ANSWER_TIMEOUT_MS,
): void {
  const extension = extensionOf(client);
  if (client.connection !== 'connected') {
    answer(offline());
    return;
  }
  let isOpen = true;
  const settle = (result: Result): void => {
    cancelTimeout();
    stopWatching();
    if (isOpen) answer(result);
    isOpen = false;
  };
  const lost = (): void => settle(unanswered());
  const cancelTimeout = extension.clock.after(timeoutMs, lost);
  const stopWatching = client.on('connection', lost);
  extension.send(message, (said) => settle(resultIn(said)));
}
