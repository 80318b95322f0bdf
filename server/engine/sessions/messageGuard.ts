import type { Clock } from '../../../machines/clock';
import { may, MAY_OPERATE, type Identity } from '../../../machines/protocol/identity';
import type { ClientMessages } from '../../../machines/protocol/messages';
import { clientSchemas } from '../../../machines/protocol/messageSchemas';
import { refuse, type Refusal } from '../../../machines/protocol/result';
import { parse } from '../parse';
import { RateLimit } from '../rateLimit';
import type { Limits } from '../world/limits';
import type { ServerLink } from './link';

export type Payload<Name extends keyof ClientMessages> = ClientMessages[Name]['payload'];

type Handle = <Name extends keyof ClientMessages>(name: Name, payload: Payload<Name>, answer: Answer) => void;

export type Answer = (answer: unknown) => void;

/** Requests have their own limit. This one covers the messages that only read. */
const READS_PER_S = 50;
/** Of any kind, on top of the sender's rate of requests. A rider sends 60 a second. */
const MESSAGES_PER_S = 1000;

const isMessageName = (name: string): name is keyof ClientMessages => Object.hasOwn(clientSchemas, name);

function isTooLarge(payload: unknown, maxBytes: number): boolean {
  try {
    const json = JSON.stringify(payload);
    // No character takes over three bytes, so most messages need no encoding, which is the dear part.
    return json.length * 3 > maxBytes && new TextEncoder().encode(json).length > maxBytes;
  } catch {
    // It is nested too deeply to write out.
    return true;
  }
}

/** Checks the schema, size and rate of one connection's messages. */
export class MessageGuard {
  private readonly rates = new RateLimit();

  constructor(
    private readonly link: ServerLink,
    private readonly identity: Identity,
    private readonly limits: Limits,
    private readonly clock: Clock,
    private readonly handle: Handle,
  ) {}

  /** A malformed message ends the connection. */
  pass(name: string, payload: unknown, answer: Answer): void {
    const { maxMessageBytes, maxOperatorMessageBytes } = this.limits;
    const maxBytes = may(this.identity, MAY_OPERATE) ? maxOperatorMessageBytes : maxMessageBytes;
    if (!isMessageName(name))
      this.disconnect(refuse('invalid', `There is no message "${name.slice(0, 64)}".`), answer);
    else if (isTooLarge(payload ?? null, maxBytes))
      this.disconnect(refuse('invalid', `The message is over the limit of ${maxBytes} bytes.`), answer);
    else this.parseAndHandle(name, payload ?? null, answer);
  }

  /** For the messages that look beyond a player's surroundings. */
  checkRead(): Refusal | null {
    if (this.identity.role === 'player') return refuse('forbidden', 'A player sees only what is near.');
    return this.checkRate();
  }

  checkRate(): Refusal | null {
    const perS = this.identity.role === 'player' ? this.limits.playerRequestsPerS : READS_PER_S;
    return this.rates.allows('reads', perS, this.clock.now()) && this.link.allowsRead?.() !== false
      ? null
      : refuse('rate_limited');
  }

  private isWithinMessageRate(): boolean {
    const { operatorRequestsPerS, playerRequestsPerS } = this.limits;
    const requestsPerS = may(this.identity, MAY_OPERATE) ? operatorRequestsPerS : playerRequestsPerS;
    return this.rates.allows('messages', MESSAGES_PER_S + requestsPerS, this.clock.now());
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it ties schema to handler
  private parseAndHandle<Name extends keyof ClientMessages>(
    name: Name,
    payload: unknown,
    answer: Answer,
  ): void {
    const parsed = parse(clientSchemas[name], payload);
    if (!parsed.ok) this.disconnect(parsed, answer);
    else if (this.isWithinMessageRate()) this.handle(name, parsed.value, answer);
    else answer(refuse('rate_limited'));
  }

  private disconnect(refusal: Refusal, answer: Answer): void {
    answer(refusal);
    this.link.close(refusal.message);
  }
}
