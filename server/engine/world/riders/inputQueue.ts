import type { RiderInput } from '../../../../machines/rider/input';
import { MAX_INPUTS } from '../../../../machines/rider/messages';

/** 600 ms. A client may fall this many steps behind and catch up. Beyond that the server steps without it. */
const MAX_CREDIT = 36;
/** A backlog this long is left alone, as a cushion against jitter. */
const CUSHION = 2;
const MAX_STEPS_A_TICK = 8;

/** Reading a message costs more than running its step, so a crowd sends fewer, and is seen 33 ms later for it. */
export const stepsASendAmong = (riders: number): number => (riders > 100 ? 3 : 1);

/** Paces a rider's inputs. Each tick earns one step, so sending faster gains nothing. */
export class InputQueue {
  /** The number of the last input that was taken. */
  acknowledged = 0;
  /** How many the client has been asked to send together. The cushion grows by those that come early. */
  stepsASend = 1;
  private highest = 0;
  private credit = 0;
  private readonly waiting: RiderInput[] = [];

  /** Takes none of them unless all are new and in order. */
  add(inputs: readonly RiderInput[]): boolean {
    if (inputs.some(({ number }, index) => number <= (inputs[index - 1]?.number ?? this.highest)))
      return false;
    this.highest = inputs.at(-1)?.number ?? this.highest;
    this.waiting.push(...inputs);
    this.waiting.splice(0, this.waiting.length - MAX_INPUTS);
    return true;
  }

  has(number: number): boolean {
    return number > this.acknowledged && number <= this.highest;
  }

  /** This tick's steps. Null stands for one with no input, for a client that has gone quiet. */
  tick(): (RiderInput | null)[] {
    this.credit++;
    const cushion = CUSHION + this.stepsASend - 1;
    const wanted = Math.min(this.waiting.length, Math.max(1, this.waiting.length - cushion));
    const taken = this.waiting.splice(0, Math.min(wanted, this.credit, MAX_STEPS_A_TICK));
    this.acknowledged = taken.at(-1)?.number ?? this.acknowledged;
    this.credit -= taken.length;
    if (this.credit <= MAX_CREDIT) return taken;
    this.credit--;
    return [null];
  }

  /** A new connection counts from 1 again, and is not behind by the time that there was none. */
  restart(): void {
    this.waiting.length = this.acknowledged = this.highest = this.credit = 0;
    this.stepsASend = 1;
  }
}
