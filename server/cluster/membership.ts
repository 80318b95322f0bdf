import { createNanoEvents } from 'nanoevents';
import { refuse, type Refusal } from '../../machines/protocol/result';
import { faultOf } from '../store/redis/connection';
import type { NodeContext } from './context';
import type { NodeInfo } from './leases';
import type { ToGateway } from './messages';
import { Member } from './member';
import { loadPlacements } from './playerRegistry';
import { watchRedis } from './watchRedis';

const REJOIN_EVERY_MS = 250;

/** Keeps the process in the service, by joining as a new `Member` whenever the current one fails. */
export class Membership {
  readonly events = createNanoEvents<{
    /** The roster is new, or the process has left or joined the service. */
    changed: () => void;
    joined: () => void;
    message: (message: ToGateway) => void;
  }>();
  member: Member | null = null;
  /** An attempt to rejoin has failed. Until then requests wait, since the outage may be brief. */
  isDown = false;
  private info: NodeInfo = { url: '', isAdvertised: false, isReady: false };
  private previousId: string | null = null;
  private rejoining: Promise<void> = Promise.resolve();
  private cancelRetry: (() => void) | undefined;
  private isClosed = false;
  /** Why there is no member. */
  private failure: unknown;
  private readonly checkDurability = watchRedis((message) => this.context.settings.warn?.(message));

  constructor(private readonly context: NodeContext) {}

  /** Throws if Redis cannot be used. */
  async join(): Promise<Member> {
    let joined: Member | undefined;
    const isCurrent = (): boolean => joined !== undefined && joined === this.member;
    const member = await Member.join(this.context, this.previousId, {
      // No bucket is claimed until the players are loaded, because restoring one needs them.
      info: () => ({ ...this.info, isReady: this.info.isReady && isCurrent() }),
      rosterChanged: () => this.events.emit('changed'),
      receive: (message) => this.events.emit('message', message),
      failed: (cause) => {
        if (isCurrent()) this.lose(cause);
      },
    });
    this.previousId = member.id;
    try {
      await this.checkDurability(member.redis);
      await loadPlacements(member.redis, this.context.registry);
      if (!member.gate.isOpen()) throw new Error('The lease ran out');
    } catch (error) {
      member.fail(error);
      throw member.failure ?? error;
    }
    [joined, this.member, this.isDown] = [member, member, false];
    this.failure = undefined;
    this.events.emit('joined');
    this.events.emit('changed');
    await member.announceChange();
    return member;
  }

  /** The current member. Waits for the first attempt to rejoin, and is null while Redis is unreachable. */
  async current(): Promise<Member | null> {
    this.member?.gate.isOpen();
    if (!this.member && !this.isDown) await this.rejoining;
    return this.member;
  }

  /** The answer to a request that Redis could not serve. */
  refusal(cause = this.failure): Refusal {
    return refuse('unavailable', `${faultOf(cause)}, so nothing was changed.`);
  }

  /** Updates this node's entry in the roster, and resolves once it has claimed or released buckets to match. */
  async describe(info: Partial<NodeInfo>): Promise<void> {
    this.info = { ...this.info, ...info };
    await this.member?.announceChange();
    await this.member?.balance();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.cancelRetry?.();
    await this.rejoining;
    const { member } = this;
    [this.member, this.isDown] = [null, true];
    this.events.emit('changed');
    await member?.leave();
  }

  private lose(cause: unknown): void {
    [this.member, this.failure] = [null, cause];
    this.context.events.emit('storeFailed', cause);
    this.events.emit('changed');
    if (!this.isClosed) this.rejoining = this.rejoin();
  }

  private async rejoin(): Promise<void> {
    const { logger, realClock } = this.context;
    try {
      logger.warn({ node: (await this.join()).id }, 'Joined the service again');
    } catch (error) {
      if (!this.isDown) logger.error({ err: error }, 'Cannot join the service again');
      [this.isDown, this.failure] = [true, error];
      this.events.emit('changed');
      if (!this.isClosed)
        this.cancelRetry = realClock.after(REJOIN_EVERY_MS, () => void (this.rejoining = this.rejoin()));
    }
  }
}
