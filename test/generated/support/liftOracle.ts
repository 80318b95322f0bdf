import { expect } from 'vitest';
import { DoorOracle, isKeptOpen, isWantedElsewhere, callsToServe } from './doorOracle';
import { LegOracle, stopHeight, TIMING_MS } from './legOracle';

const SLACK = 1e-3;

const isUnderWay = ({ state }) => state === 'moving' || state === 'paused';
const isPress = (command) => ['call', 'goto', 'divert'].includes(command?.do);
const callName = ({ floor, direction }) => `${floor} ${direction}`;
/** After a stop without opening, one leg follows another with no state between them. */
const startsLeg = (last, lift) => isUnderWay(lift) && lift.originFloor !== last.originFloor;

/**
 * The lift's promises, checked on what a client sees. It uses no chart and none of the charts' arithmetic.
 * It must be shown every state, and the instant before each command.
 */
export class LiftOracle {
  /** When the present state must end by itself. */
  dueAt = null;
  private readonly doors = new DoorOracle();
  private leg = null;
  private teleportTo = null;
  private timedTrip = null;

  constructor(
    private last,
    private lastAt,
  ) {}

  /** `act` is the command that has just been answered, if there was one. */
  see(lift, at, act = null) {
    const accepted = act?.answer.ok ? act.command : null;
    if (act) this.checkAnswer(lift, at, act);
    if (accepted?.do === 'teleport') this.teleportTo = accepted.floor;
    // With a hall call waiting, it opens or leaves in the instant that it lands.
    const goesOn = !accepted && this.last.state === 'closing' && ['opening', 'moving'].includes(lift.state);
    const landed = this.teleportTo !== null && (lift.state === 'idle' || goesOn);
    this.checkDoors(lift, at);
    this.checkHeight(lift, at, landed);
    this.checkButtons(lift, accepted);
    this.checkHallCalls(lift, accepted);
    this.checkStop(lift, landed);
    this.checkHolds(lift);
    this.checkTiming(lift, at, accepted);
    if (landed) this.teleportTo = null;
    [this.last, this.lastAt] = [lift, at];
  }

  private checkAnswer(lift, at, { command, answer, byPlayer }) {
    const { last } = this;
    if (!answer.ok) expect(lift.revision, 'a refusal changes nothing').toBe(last.revision);
    if (command.do === 'stop') expect(answer.reason).toBe(isUnderWay(last) ? undefined : 'not_moving');
    if (command.do === 'closeDoors' && last.state === 'open')
      expect(answer.ok, 'doors close unless something holds them').toBe(!isKeptOpen(last));
    if (!isPress(command) || command.travelMs !== undefined) return;
    const holdsDoors = ['open', 'closing'].includes(last.state) && command.floor === last.activeFloor;
    const overLimit =
      !isKeptOpen(last) && isWantedElsewhere(last) && at - this.doors.openedAt >= last.tuning.doorHoldLimitMs;
    const refusals = {
      unpowered: !last.flags.powered,
      unknown_floor: stopHeight(last, command.floor) === undefined,
      locked:
        (byPlayer && (last.flags.locked || last.lockedFloors.includes(command.floor))) ||
        (command.do === 'call' && last.service === 'independent'),
      busy: this.teleportTo !== null,
      door_hold_limit: holdsDoors && overLimit,
    };
    expect(answer.reason, 'the answer to a press').toBe(Object.keys(refusals).find((key) => refusals[key]));
    if (command.do !== 'divert' && last.requested.includes(command.floor))
      expect(lift.revision, 'pressing a lit button does nothing').toBe(last.revision);
  }

  private checkDoors(lift, at) {
    const { last } = this;
    if (isUnderWay(lift) || lift.state === 'idle') {
      expect([lift.doorOpenness, lift.openSides], `the doors while ${lift.state}`).toEqual([0, []]);
      expect(['opening', 'open'], 'doors shut only by closing').not.toContain(last.state);
    }
    if (lift.state === 'open') expect(lift.doorOpenness).toBe(1);
    const reach = (at - this.lastAt) / Math.min(lift.tuning.doorOpenMs, lift.tuning.doorCloseMs);
    expect(Math.abs(lift.doorOpenness - last.doorOpenness), 'doors never jump').toBeLessThan(reach + SLACK);
  }

  private checkHeight(lift, at, landed) {
    if (!isUnderWay(lift))
      expect(lift.height, 'it stands at a stop').toBe(stopHeight(lift, lift.activeFloor));
    expect(lift.speed !== 0, 'it has speed only while moving').toBe(lift.state === 'moving');
    if (landed) return expect(lift.activeFloor, 'where a teleport lands').toBe(this.teleportTo);
    const speed = this.last.state === 'moving' ? this.leg.tuning.cruiseSpeed : 0;
    const reach = (speed * (at - this.lastAt)) / 1000;
    expect(Math.abs(lift.height - this.last.height), 'height is continuous').toBeLessThan(reach + SLACK);
  }

  private checkButtons(lift, accepted) {
    const { last } = this;
    const lit = new Set(accepted?.do === 'teleport' ? [] : last.requested);
    if (isPress(accepted) && (isUnderWay(last) || accepted.floor !== last.activeFloor)) {
      lit.add(accepted.floor);
      if (accepted.travelMs !== undefined) this.timedTrip = accepted;
    }
    if (accepted?.do === 'clear') for (const floor of lit) if (floor !== last.targetFloor) lit.delete(floor);
    if (accepted?.do === 'cancel') lit.delete(accepted.floor);
    if (isUnderWay(last) && lift.state === 'opening') lit.delete(lift.activeFloor);
    expect(new Set(lift.requested), 'a button is lit until it is served').toEqual(lit);
    if (!lit.has(this.timedTrip?.floor)) this.timedTrip = null;
  }

  private checkHallCalls(lift, accepted) {
    const { last } = this;
    const lit = new Set([...last.hallCalls, ...(accepted?.do === 'hall' ? [accepted] : [])].map(callName));
    const isShut = lift.flags.doorsClosed;
    const shown = lift.lantern && callName({ floor: lift.activeFloor, direction: lift.lantern });
    const isAnswered = lit.delete(shown);
    expect(new Set(lift.hallCalls.map(callName)), 'a hall call is lit until its lantern is').toEqual(lit);
    if (isShut) expect(lift.lantern, 'no lantern behind shut doors').toBeNull();
    else if (!isAnswered) expect(lift.lantern, 'a lantern changes only for a call').toBe(last.lantern);
    if (lift.lantern) expect(lift.direction, 'a lantern shows the way on').toBe(lift.lantern);
    else if (!isUnderWay(lift))
      expect(lift.direction, 'it turns only to leave or to answer').toBe(last.direction);
  }

  private checkStop(lift, landed) {
    const { last } = this;
    if (!isUnderWay(last) || landed || lift.originFloor === last.originFloor) return;
    expect(lift.activeFloor, 'a leg ends at its target').toBe(last.targetFloor);
    const isWanted = last.requested.includes(lift.activeFloor) || lift.lantern !== null;
    expect(lift.state === 'opening', 'doors open only for a button or a hall call').toBe(isWanted);
  }

  private checkHolds(lift) {
    const isFree = lift.flags.powered && !lift.held;
    if (lift.state === 'idle' && isFree)
      expect([...lift.requested, ...callsToServe(lift)], 'a free cabin answers at once').toEqual([]);
    if (startsLeg(this.last, lift)) expect(isFree, 'only a free cabin leaves').toBe(true);
  }

  private checkTiming(lift, at, accepted) {
    const { last, dueAt } = this;
    const isDue = !accepted && dueAt !== null && at >= dueAt;
    const changed = lift.state !== last.state || startsLeg(last, lift) || (isDue && this.leg?.isBraking);
    if (!accepted && dueAt !== null) {
      if (changed) expect(at, `${last.state} lasts its time`).toBeGreaterThan(dueAt - TIMING_MS);
      else expect(at, `${last.state} ends on time`).toBeLessThan(dueAt + TIMING_MS);
    }
    if (startsLeg(last, lift)) {
      if (this.timedTrip) expect(lift.targetFloor, 'a timed trip leaves first').toBe(this.timedTrip.floor);
      this.leg = new LegOracle(lift, at, this.timedTrip?.travelMs);
      this.timedTrip = null;
    } else if (isUnderWay(lift)) this.leg.see(last, lift, at, accepted);
    else this.leg = null;
    this.doors.see(last, lift, at, accepted, this.teleportTo !== null);
    this.dueAt = (this.leg ?? this.doors).dueAt;
  }
}
