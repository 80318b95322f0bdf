import type { RiderInput } from '../../machines/rider/input';
import { packInput, type RideRequest } from '../../machines/rider/messages';

/** Gathers inputs, for a server that wants several in one message. */
export class Outbox {
  private readonly waiting: RiderInput[] = [];

  constructor(private readonly send: (request: RideRequest) => void) {}

  /** A shot does not wait, since others must see it soon. */
  add(inputs: readonly RiderInput[], stepsASend = 1): void {
    if (this.waiting.push(...inputs) >= stepsASend || inputs.some(({ shot }) => shot)) this.flush();
  }

  /** Call it before any request that the server judges by where the rider stands. */
  flush(): void {
    if (this.waiting.length > 0) this.send({ do: 'inputs', inputs: this.waiting.splice(0).map(packInput) });
  }

  clear(): void {
    this.waiting.length = 0;
  }
}
