import { expect } from 'vitest';

/** A full car passes its hall calls by. */
export const callsToServe = (lift) => (lift.load >= lift.capacity ? [] : lift.hallCalls);
export const isWantedElsewhere = (lift) =>
  lift.requested.length > 0 || callsToServe(lift).some(({ floor }) => floor !== lift.activeFloor);

const isWaiting = (lift) => lift.service === 'independent' && lift.requested.length === 0;
/** Unlike an obstruction, these open shut doors, and no nudge overcomes them. */
const isWantedOpen = (lift) => lift.doorsHeld || lift.overloaded || isWaiting(lift);
export const isKeptOpen = (lift) => isWantedOpen(lift) || (lift.obstructed && !lift.nudging);

/** What keeps doors open, what closes them, and when. It uses no chart. */
export class DoorOracle {
  /** When the doors' present state must end by itself. */
  dueAt = null;
  /** When they first began to open at this stop. */
  openedAt = 0;
  private obstructedAt = 0;

  see(last, lift, at, accepted, isTeleporting) {
    const changed = lift.state !== last.state;
    if (lift.state === 'opening' && changed && (last.flags.doorsClosed || !accepted)) this.openedAt = at;
    if (lift.obstructed && !last.obstructed) this.obstructedAt = at;
    this.checkSwitches(last, lift, accepted);
    if (!isTeleporting) this.checkHolds(last, lift, at, accepted);

    const isPressedHere =
      ['call', 'goto', 'divert'].includes(accepted?.do) && accepted.floor === lift.activeFloor;
    if (lift.state === 'open' && isKeptOpen(lift)) this.dueAt = this.nudgeAt(lift, at);
    else if (changed || (lift.state === 'open' && (isPressedHere || isKeptOpen(last)))) this.time(lift, at);
  }

  private checkSwitches(last, lift, accepted) {
    const after = (verb, before) => (accepted?.do === verb ? accepted.value : before);
    expect(lift, 'what it was told').toMatchObject({
      doorsHeld: after('holdDoors', last.doorsHeld),
      obstructed: after('obstruct', last.obstructed),
      service: after('service', last.service),
      overloaded: lift.load > lift.capacity,
    });
  }

  private checkHolds(last, lift, at, accepted) {
    // Doors that reopen after the nudge has fallen due are open for no time at all.
    const isNudged =
      ['opening', 'open'].includes(last.state) && lift.obstructed && this.nudgeAt(lift, at) === at;
    expect(lift.nudging, 'a nudge lasts while the doors close').toBe(
      lift.state === 'closing' && (last.nudging || isNudged),
    );
    if (isKeptOpen(lift)) expect(lift.state, 'doors that are kept open do not close').not.toBe('closing');
    if (isWantedOpen(lift) && lift.flags.powered) expect(lift.state, 'the doors open').not.toBe('idle');
    if (accepted?.do === 'obstruct' && last.flags.doorsClosed)
      expect(lift.state, 'an obstruction opens no shut door').toBe(last.state);
    const isSentOff =
      accepted?.do === 'closeDoors' || (accepted?.do === 'divert' && accepted.floor !== lift.activeFloor);
    if (isSentOff && !last.flags.doorsClosed && !isKeptOpen(lift))
      expect(lift.state, 'the doors close at once').toBe('closing');
  }

  private nudgeAt(lift, at) {
    if (isWantedOpen(lift) || !isWantedElsewhere(lift)) return null;
    return Math.max(at, Math.max(this.obstructedAt, this.openedAt) + lift.tuning.doorNudgeMs);
  }

  private time({ state, doorOpenness, nudging, tuning }, at) {
    const lengthsMs = {
      opening: (1 - doorOpenness) * tuning.doorOpenMs,
      open: tuning.doorDwellMs,
      closing: doorOpenness * tuning.doorCloseMs * (nudging ? 2 : 1),
    };
    this.dueAt = state in lengthsMs ? at + lengthsMs[state] : null;
  }
}
