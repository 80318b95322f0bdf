import type { Clock } from '../../machines/clock';
import type { Request } from '../../machines/protocol/messages';
import { refuse, type Result } from '../../machines/protocol/result';
import { resultSchema } from '../../machines/protocol/serverSchemas';
import type { ClientLink } from './link';

/** Well inside the time for which the server remembers an answer. */
const ANSWER_TIMEOUT_MS = 10_000;

interface Pending {
  readonly request: Request;
  readonly settle: (result: Result) => void;
}

/** Sees that every request gets an answer. One whose answer was lost is sent again under the same id. */
export class Requests {
  private readonly pending = new Set<Pending>();
  private count = 0;

  constructor(
    private readonly link: ClientLink,
    private readonly clock: Clock,
    /** Tells this client's requests from those of another with the same identity. */
    private readonly prefix: string,
  ) {}

  ask(command: Request['command']): Promise<Result> {
    return new Promise((resolve) => {
      const cancelTimeout = this.clock.after(ANSWER_TIMEOUT_MS, () => {
        pending.settle(refuse('unavailable', 'No answer came, so the request may or may not have applied.'));
      });
      const pending: Pending = {
        request: { id: `${this.prefix}${(this.count++).toString(36)}`, command },
        settle: (result) => {
          cancelTimeout();
          this.pending.delete(pending);
          resolve(result);
        },
      };
      this.pending.add(pending);
      this.send(pending);
    });
  }

  resend(): void {
    for (const pending of this.pending) this.send(pending);
  }

  abandon(): void {
    for (const { settle } of this.pending)
      settle(refuse('unavailable', 'The connection closed before an answer came.'));
  }

  private send({ request, settle }: Pending): void {
    this.link.send('request', request, (answer) => {
      settle(resultSchema.safeParse(answer).data ?? refuse('unavailable', 'The answer could not be read.'));
    });
  }
}
