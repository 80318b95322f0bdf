import type { Reason, Refusal } from '../../machines/protocol/result';

/** Why `connect` failed. */
export class ConnectError extends Error {
  override readonly name = 'ConnectError';
  readonly reason: Reason;

  constructor({ reason, message }: Refusal) {
    super(`${message} (${reason})`);
    this.reason = reason;
  }
}
