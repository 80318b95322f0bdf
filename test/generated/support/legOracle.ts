import { expect } from 'vitest';
import { integratedMs, statedSpeed } from '../../machines/lift/speedLaws';

/** How closely the manual promises a leg's time. */
export const TIMING_MS = 0.1;
const SAME_METRES = 1e-6;

export const stopHeight = (lift, floor) => lift.floors.find((stop) => stop.floor === floor)?.height;

/** A trip from a stop until the next: its legs, its braking and its pauses, with none of the chart's arithmetic. */
export class LegOracle {
  tuning;
  dueAt = null;
  /** The leg ends short of any target. */
  isBraking = false;
  private from;
  private to;
  private timeLeftMs;
  private isFrozen = false;

  constructor(lift, at, timedMs) {
    this.setOff(lift, stopHeight(lift, lift.originFloor));
    this.timeLeftMs = timedMs ?? this.timeLeftMs;
    this.check(lift, at);
  }

  see(last, lift, at, accepted) {
    const verb = accepted?.do;
    if (last.state === 'moving') this.timeLeftMs = this.dueAt - at;
    if (verb === 'divert') expect(lift.targetFloor, 'a diversion is the next stop').toBe(accepted.floor);
    if (verb === 'pause' || !lift.flags.powered) this.isFrozen = true;
    else if (!lift.operatorPaused) this.isFrozen = false;

    if (this.isBraking && this.timeLeftMs <= 0) {
      expect(lift.height, 'where it comes to rest').toBeCloseTo(this.to, 4);
      this.setOff(lift, this.to);
      this.isFrozen = last.operatorPaused;
    } else if (last.state === 'paused' && (verb === 'stop' || verb === 'divert'))
      this.setOff(lift, last.height);
    else if (verb === 'stop') this.brake(lift);
    else if (lift.targetFloor !== last.targetFloor) this.steer(lift);

    if (verb === 'divert') expect(lift.operatorPaused, 'a diversion ends a pause').toBe(false);
    if (verb === 'stop')
      expect(lift.operatorPaused, 'a stop pauses it, unless it is arriving').toBe(
        this.isBraking || this.isFrozen,
      );
    this.check(lift, at);
  }

  private check(lift, at) {
    expect(lift.state).toBe(this.isFrozen ? 'paused' : 'moving');
    expect(lift.direction, 'the way of its leg').toBe(this.to > this.from ? 'up' : 'down');
    expect(Math.abs(lift.remainingMs - this.timeLeftMs), 'the time left of a leg').toBeLessThan(TIMING_MS);
    this.dueAt = this.isFrozen ? null : at + lift.remainingMs;
  }

  private setOff(lift, from) {
    [this.tuning, this.from, this.to] = [lift.tuning, from, stopHeight(lift, lift.targetFloor)];
    // Checked first, because integrating over no known distance would never end.
    expect(Math.abs(this.to - from), 'a leg has a length').toBeGreaterThan(0);
    [this.timeLeftMs, this.isBraking] = [this.legMs(this.to), false];
  }

  private legMs(to) {
    return integratedMs(this.tuning, Math.abs(to - this.from));
  }

  private endAt(to) {
    this.timeLeftMs += this.legMs(to) - this.legMs(this.to);
    this.to = to;
  }

  /** How far ahead of the cabin a height lies. */
  private ahead({ height }, to) {
    return (to - height) * Math.sign(this.to - this.from);
  }

  /** Whether a leg that ends this far ahead would so far have been the same motion. */
  private hasRoom({ height }, metres) {
    const speedWith = (left) => statedSpeed(this.tuning, Math.abs(height - this.from), left);
    return metres > 0 && speedWith(metres) >= speedWith(Infinity);
  }

  private steer(lift) {
    const to = stopHeight(lift, lift.targetFloor);
    if (to === this.to) this.isBraking = false;
    if (to === this.to || this.isBraking) return;
    if ([to, this.to].every((end) => this.hasRoom(lift, this.ahead(lift, end)))) return this.endAt(to);
    this.brake(lift);
    this.isBraking = true;
  }

  private brake(lift) {
    let [tooNear, enough] = [0, this.tuning.brakeDistance];
    while (enough - tooNear > SAME_METRES / 1000) {
      const middle = (tooNear + enough) / 2;
      if (this.hasRoom(lift, middle)) enough = middle;
      else tooNear = middle;
    }
    if (enough > this.ahead(lift, this.to) - SAME_METRES) return;
    this.endAt(lift.height + enough * Math.sign(this.to - this.from));
    this.isBraking = true;
  }
}
