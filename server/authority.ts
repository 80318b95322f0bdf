import type { Clock } from '../machines/clock';
import type { Identity } from '../machines/protocol/identity';
import type { Request } from '../machines/protocol/messages';
import type { Result } from '../machines/protocol/result';
import { Answers } from './world/answers';
import type { World } from './world/world';

/** Runs a world on a clock, with one timer for all its deadlines and none while it is idle. */
export class Authority {
  private readonly answers = new Answers();
  private wake: { readonly at: number; readonly cancel: () => void } | null = null;
  private stopped = false;

  constructor(
    readonly world: World,
    readonly clock: Clock,
  ) {}

  /** Brings the world up to the present, and returns that instant. */
  catchUp(): number {
    const now = this.clock.now();
    this.world.advance(now);
    this.setAlarm();
    return now;
  }

  request(identity: Identity, { id, command }: Request): Result {
    const earlier = id === undefined ? undefined : this.answers.recall(identity.id, id);
    if (earlier) return earlier;
    const now = this.clock.now();
    const result = this.world.execute(identity, command, now);
    if (id !== undefined) this.answers.remember(identity.id, id, result, now);
    this.setAlarm();
    return result;
  }

  stop(): void {
    this.stopped = true;
    this.wake?.cancel();
  }

  private setAlarm(): void {
    const at = this.world.nextDueAt;
    if (this.stopped || at === null || (this.wake && this.wake.at <= at)) return;
    this.wake?.cancel();
    // The floor keeps rounding in `at - now` from waking us again and again at one instant.
    const cancel = this.clock.after(Math.max(at - this.clock.now(), 0.001), () => {
      this.wake = null;
      this.catchUp();
    });
    this.wake = { at, cancel };
  }
}
