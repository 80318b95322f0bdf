import { watch } from 'vue';
import type { Clock } from '../../../../machines/clock';
import { refuse } from '../../../../machines/protocol/result';
import type { ClientLink, OpenLink } from '../../../client/link';

export interface Impairment {
  /** Added to a round trip, half each way. */
  latencyMs: number;
  dropped: boolean;
}

/** One direction of a link. Nothing overtakes, even when the delay is shortened. */
class DelayLine {
  private waiting: { dueAt: number; deliver: () => void }[] = [];
  private cancel: (() => void) | undefined;

  constructor(private readonly clock: Clock) {}

  add(delayMs: number, deliver: () => void): void {
    if (delayMs === 0 && this.waiting.length === 0) deliver();
    else if (this.waiting.push({ dueAt: this.clock.now() + delayMs, deliver }) === 1) this.wait();
  }

  clear(): void {
    this.cancel?.();
    this.waiting = [];
  }

  private wait(): void {
    this.cancel?.();
    const [first] = this.waiting;
    if (!first) return;
    this.cancel = this.clock.after(Math.max(0, first.dueAt - this.clock.now()), () => {
      do this.waiting.shift()?.deliver();
      while ((this.waiting[0]?.dueAt ?? Infinity) <= this.clock.now());
      this.wait();
    });
  }
}

/** Slows or drops a link, as the reactive `impairment` says at each moment. */
export const impairedLink =
  (open: OpenLink, clock: Clock, impairment: Readonly<Impairment>): OpenLink =>
  (listener) => {
    const [up, down] = [new DelayLine(clock), new DelayLine(clock)];
    const delay = (line: DelayLine, deliver: () => void): void => line.add(impairment.latencyMs / 2, deliver);
    let link: ClientLink | undefined;

    function loseWhatIsUnderWay(): void {
      up.clear();
      down.clear();
    }

    function hangUp(): void {
      loseWhatIsUnderWay();
      link?.close();
      link = undefined;
    }

    function dial(): void {
      link = open({
        wishes: () => listener.wishes(),
        message: (name, payload) => delay(down, () => listener.message(name, payload)),
        lost(cause, final) {
          loseWhatIsUnderWay();
          listener.lost(cause, final);
        },
      });
    }

    function drop(): void {
      hangUp();
      listener.lost(refuse('unavailable', 'The link was dropped on purpose.'), false);
    }

    const stopWatching = watch(
      () => impairment.dropped,
      (dropped) => (dropped ? drop() : dial()),
      { flush: 'sync' },
    );
    if (!impairment.dropped) dial();

    return {
      send(name, payload, onAnswer) {
        if (!link) return;
        const answer = onAnswer && ((value: unknown) => delay(down, () => onAnswer(value)));
        delay(up, () => link?.send(name, payload, answer));
      },
      close() {
        stopWatching();
        hangUp();
      },
    };
  };
