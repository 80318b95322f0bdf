import { createNanoEvents } from 'nanoevents';
import type { Clock } from '../../../machines/clock';
import { refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import type { Fence } from '../../store/redis/fencedWriter';
import { KEYS } from '../../store/redis/keys';
import type { RoutedRequest, ToGateway, ToOwner } from '../messages';
import type { Member } from '../member';
import type { Membership } from '../membership';

/** Long enough for a takeover, and shorter than the SDK waits for an answer. */
export const HOLD_MS = 8000;

const OUTCOME_UNKNOWN = refuse(
  'unavailable',
  'No answer came from the bucket, so the request may or may not have applied.',
);

/** Links this member to one epoch of a bucket. When either changes, the streams opened on the link are gone. */
export interface OwnerLink {
  readonly member: Member;
  readonly fence: Fence;
}

type Unaddressed<Sent> = Sent extends unknown ? Omit<Sent, 'bucket' | 'epoch'> : never;

export function send(
  { member, fence: { node, bucket, epoch } }: OwnerLink,
  message: Unaddressed<ToOwner>,
): void {
  member.bus.post(node, { ...message, bucket, epoch });
}

interface Pending {
  readonly bucket: number;
  readonly request: () => RoutedRequest | null;
  readonly settle: (answer: unknown) => void;
  sentOn: OwnerLink | null;
}

/** Sends requests to the owner of their bucket, and holds them in order while it has none. */
export class Router {
  readonly events = createNanoEvents<{
    /** Some buckets may have changed owner. Held requests are sent after the listeners have run. */
    rerouted: () => void;
  }>();
  readonly listeners = new Map<number, (message: ToGateway) => void>();
  private ownerLinks = new Map<number, OwnerLink>();
  private readonly pending = new Map<number, Pending>();
  private readonly adding = new Set<number>();
  private lastId = 0;

  constructor(
    readonly membership: Membership,
    readonly clock: Clock,
  ) {
    membership.events.on('changed', () => this.reroute());
    membership.events.on('message', (message) => {
      if (message.type === 'answer') this.receiveAnswer(message.id, message.epoch, message.value);
      else this.listeners.get(message.stream)?.(message);
    });
  }

  nextId(): number {
    return ++this.lastId;
  }

  linkTo(bucket: number): OwnerLink | undefined {
    return this.ownerLinks.get(bucket);
  }

  /** Read from Redis and not the roster, to include a bucket that another node has just started. */
  async allBuckets(): Promise<Result<{ buckets: number[] }>> {
    const keys = await (await this.membership.current())?.redis.hkeys(KEYS.owners).catch(() => undefined);
    return keys ? { ok: true, buckets: keys.map(Number).sort((a, b) => a - b) } : this.membership.refusal();
  }

  /** Starts a bucket that the service does not run yet. */
  need(bucket: number): void {
    const { member } = this.membership;
    if (!member || member.roster.owners.has(bucket) || this.adding.has(bucket)) return;
    this.adding.add(bucket);
    void member.addBuckets([bucket]).then(() => this.adding.delete(bucket));
  }

  /** `request` is called each time that it is sent, and returns null to cancel. */
  call<Answer extends Result>(
    bucket: number,
    request: () => RoutedRequest | null,
    holdMs = HOLD_MS,
  ): Promise<Answer | Refusal> {
    if (this.membership.isDown) return Promise.resolve(this.membership.refusal());
    return new Promise((resolve) => {
      const id = this.nextId();
      const cancel = this.clock.after(holdMs, () => settle(OUTCOME_UNKNOWN));
      const settle = (answer: unknown): void => {
        cancel();
        this.pending.delete(id);
        resolve(answer as Answer);
      };
      const pending = { bucket, request, settle, sentOn: null };
      this.pending.set(id, pending);
      this.dispatch(id, pending);
    });
  }

  /** Asks every bucket. If any refuses, that refusal is the result. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the request decides the answer
  async callAll<Extra>(
    request: (bucket: number) => RoutedRequest | null,
  ): Promise<Result<{ answers: Extra[] }>> {
    const all = await this.allBuckets();
    if (!all.ok) return all;
    const answers = await Promise.all(all.buckets.map((bucket) => this.call(bucket, () => request(bucket))));
    return answers.find((answer) => !answer.ok) ?? { ok: true, answers: answers as Extra[] };
  }

  /** Ignores a previous owner's answer, whose updates were dropped. The new owner sends both again. */
  private receiveAnswer(id: number, epoch: number, value: unknown): void {
    const pending = this.pending.get(id);
    if (pending && this.ownerLinks.get(pending.bucket)?.fence.epoch === epoch) pending.settle(value);
  }

  private dispatch(id: number, pending: Pending): void {
    const ownerLink = this.ownerLinks.get(pending.bucket);
    if (!ownerLink) this.need(pending.bucket);
    if (!ownerLink || ownerLink === pending.sentOn) return;
    pending.sentOn = ownerLink;
    const request = pending.request();
    if (request) send(ownerLink, { type: 'request', id, request });
    else pending.settle(OUTCOME_UNKNOWN);
  }

  private reroute(): void {
    const { member, isDown } = this.membership;
    const before = this.ownerLinks;
    this.ownerLinks = new Map();
    for (const [bucket, fence] of member?.roster.owners ?? []) {
      const known = before.get(bucket);
      if (member && fence)
        this.ownerLinks.set(
          bucket,
          known?.member === member && known.fence.epoch === fence.epoch ? known : { member, fence },
        );
    }
    this.events.emit('rerouted');
    for (const [id, pending] of this.pending) {
      if (isDown) pending.settle(pending.sentOn ? OUTCOME_UNKNOWN : this.membership.refusal());
      else this.dispatch(id, pending);
    }
  }
}
