import { expect } from 'vitest';

/** From the weakest to the strongest. */
const SERVICES = ['normal', 'independent', 'reserved', 'fire_recall', 'firefighter', 'out_of_service'];
const DEFAULT_LEASE_MS = 60_000;

/** The manual's table of services, checked on what a client sees, with no chart. */
export class ServiceOracle {
  private service = 'normal';
  private alarmFloor = null;
  private lease = null;

  /** `lift` is as it was before the command. Only players press. */
  hear(command, answer, lift, at) {
    const rules = {
      service: () => this.change(command.value, lift),
      reserve: () => this.reserve(command, at),
      release: () => this.release(command),
      alarm: () => this.alarm(command),
      call: () => this.call(),
    };
    expect(answer.reason, `the answer to ${command.do}`).toBe(rules[command.do]?.());
  }

  see(lift, at) {
    if (this.service === 'reserved' && at >= this.lease.endsAt) this.service = 'normal';
    const holder = this.service === 'reserved' ? this.lease.holder : null;
    expect(lift).toMatchObject({ service: this.service, holder });
    if (!['fire_recall', 'out_of_service'].includes(this.service)) return;
    expect(lift.doorsHeld, 'the door hold is dropped').toBe(false);
    // A lift without power keeps its old target until it can be diverted.
    const next = this.service === 'fire_recall' && lift.flags.powered ? this.alarmFloor : lift.targetFloor;
    expect(
      lift.requested.filter((floor) => floor !== next),
      'other floors are dropped',
    ).toEqual([]);
  }

  /** How a lift with power and no door hold stands, once it has nothing left to do. */
  seeAtRest(lift) {
    const waitsOpen = ['independent', 'reserved', 'fire_recall'].includes(this.service);
    expect(lift, `at rest in ${this.service}`).toMatchObject({
      state: waitsOpen ? 'open' : 'idle',
      requested: [],
    });
    if (this.service === 'fire_recall') expect(lift.activeFloor).toBe(this.alarmFloor);
  }

  private isAbove(service) {
    return SERVICES.indexOf(this.service) > SERVICES.indexOf(service);
  }

  private isOthers(holder) {
    return this.service === 'reserved' && holder !== this.lease.holder;
  }

  private change(value, { state, activeFloor }) {
    const isRecalled =
      this.service === 'fire_recall' &&
      activeFloor === this.alarmFloor &&
      ['opening', 'open'].includes(state);
    const isAllowed = {
      normal: this.service !== 'fire_recall',
      independent: !this.isAbove('independent'),
      firefighter: isRecalled || this.service === 'firefighter',
      out_of_service: true,
    };
    if (!isAllowed[value]) return 'busy';
    this.service = value === 'normal' && this.alarmFloor !== null ? 'fire_recall' : value;
  }

  private reserve({ holder, leaseMs = DEFAULT_LEASE_MS }, at) {
    if (this.isAbove('reserved') || this.isOthers(holder)) return 'busy';
    [this.service, this.lease] = ['reserved', { holder, endsAt: at + leaseMs }];
  }

  private release({ holder }) {
    if (this.isOthers(holder)) return 'busy';
    if (this.service === 'reserved') this.service = 'normal';
  }

  private alarm({ value, floor }) {
    this.alarmFloor = value ? floor : null;
    if (value && !this.isAbove('fire_recall')) this.service = 'fire_recall';
    if (!value && this.service === 'fire_recall') this.service = 'normal';
  }

  private call() {
    if (this.service !== 'normal') return this.service === 'reserved' ? 'busy' : 'locked';
  }
}
