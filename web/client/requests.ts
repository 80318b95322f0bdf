import type { Clock } from '../../machines/clock';
import { readAnswer } from '../../machines/protocol/answer';
import { Fault, type Check } from '../../machines/protocol/check';
import { clientChecks, consoleOutputCheck } from '../../machines/protocol/checks.generated';
import { checkLineLength } from '../../machines/protocol/console/lineLength';
import type { ClientMessages, Request, Subscription } from '../../machines/protocol/messages';
import type { ConsoleResult } from '../../machines/protocol/reports';
import { refusal, type Result } from '../../machines/protocol/result';
import { ANSWER_TIMEOUT_MS, offline, resultIn, unanswered } from './answers';
import type { ClientLink } from './link';

/** A larger message may be what ended the connection, so sending it again could end the next one too. */
const MAX_RESENT_BYTES = 16 * 1024;

type Name = 'request' | 'subscribe' | 'exec' | 'report';
type Payload = ClientMessages[Name]['payload'];

interface Pending {
  readonly name: Name;
  readonly payload: Payload;
  readonly bytes: number;
  readonly settle: (result: Result) => void;
}

/** Checked here too, because the server ends the connection over a malformed message. */
function check(name: Name, payload: Payload): Result<{ json: string }> {
  const fault = clientChecks[name](payload);
  if (fault instanceof Fault)
    return refusal(
      'invalid',
      `The ${fault.path.join('.') || 'message'} is not valid${fault.why && `: ${fault.why}`}.`,
    );
  try {
    return { ok: true, json: JSON.stringify(payload) };
  } catch (error) {
    return refusal('invalid', `The message cannot be written as JSON: ${String(error)}`);
  }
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
    private readonly isConnected: () => boolean,
  ) {}

  command(command: Request['command']): Promise<Result> {
    return new Promise((resolve) => this.ask('request', { id: this.nextId(), command }, resolve));
  }

  async exec(line: string): Promise<ConsoleResult> {
    const tooLong = typeof line === 'string' && checkLineLength(line);
    if (tooLong) return tooLong;
    return readAnswer(
      consoleOutputCheck,
      await new Promise((resolve) => this.ask('exec', { id: this.nextId(), line }, resolve)),
    );
  }

  async report<Extra>(
    query: ClientMessages['report']['payload'],
    checkAnswer: Check<Extra>,
  ): Promise<Result<Extra>> {
    return readAnswer(checkAnswer, await new Promise((resolve) => this.ask('report', query, resolve)));
  }

  subscribe(subscription: Subscription, onAccepted: (sent: Subscription) => void): Promise<Result> {
    return new Promise((resolve) => {
      this.ask('subscribe', subscription, (result, sent) => {
        if (result.ok) onAccepted(sent);
        resolve(result);
      });
    });
  }

  resend(): void {
    for (const pending of this.pending) {
      const { bytes, settle } = pending;
      if (bytes <= MAX_RESENT_BYTES) this.send(pending);
      else {
        const doubt = `Its ${bytes} bytes may be over the server's limit, so it was not sent again.`;
        settle(refusal('unavailable', `The connection ended before an answer came. ${doubt}`));
      }
    }
  }

  abandon(): void {
    for (const { settle } of this.pending)
      settle(refusal('unavailable', 'The connection closed before an answer came.'));
  }

  private nextId(): string {
    return `${this.prefix}${(this.count++).toString(36)}`;
  }

  private ask<Sent extends Payload>(
    name: Name,
    given: Sent,
    done: (result: Result, sent: Sent) => void,
  ): void {
    const checked = check(name, given);
    if (!checked.ok || !this.isConnected()) {
      done(checked.ok ? offline() : checked, given);
      return;
    }
    // A copy, so that what is sent again is what was sent first, whatever the caller does with its object.
    const payload = JSON.parse(checked.json) as Sent;
    const cancelTimeout = this.clock.after(ANSWER_TIMEOUT_MS, () => {
      settle(unanswered());
    });
    const settle = (result: Result): void => {
      cancelTimeout();
      this.pending.delete(pending);
      done(result, payload);
    };
    const pending = { name, payload, bytes: new TextEncoder().encode(checked.json).length, settle };
    this.pending.add(pending);
    this.send(pending);
  }

  private send({ name, payload, settle }: Pending): void {
    this.link.send(name, payload, (answer) => {
      settle(resultIn(answer));
    });
  }
}
