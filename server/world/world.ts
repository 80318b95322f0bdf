import { createNanoEvents } from 'nanoevents';
import type { Building } from '../../machines/building/building';
import { switchBar } from '../../machines/lift/cabinGuards';
import { resolveProfile } from '../../machines/building/resolveProfile';
import { DEFAULT_PROFILE, type Profile } from '../../machines/lift/profile';
import type { Command } from '../../machines/protocol/command';
import { holdsCarrier } from '../../machines/protocol/compartment';
import type { Identity } from '../../machines/protocol/identity';
import type { Records } from '../../machines/protocol/record';
import { OK, refuse, type Result } from '../../machines/protocol/result';
import { checkPermission } from './admission';
import type { Outcome } from './chartEntity';
import { checkValue } from './checkValue';
import { cabinEventFor, type CompartmentCommand, type LiftCommand } from './commands';
import { Compartment } from './compartment';
import { Deadlines } from './deadlines';
import { Lift } from './lift';

export type Entity = Lift | Compartment;

export interface WorldEvents {
  /** `at` is the instant of the change, which for a late deadline lies in the past. */
  changed: (entity: Entity, at: number, teleported: boolean) => void;
}

const BUILDING_OWNER = 'building';

/** The authority. It does no I/O and reads no clock, so the server, scenarios and tests all run this one core. */
export class World {
  readonly name: string;
  readonly events = createNanoEvents<WorldEvents>();
  readonly lifts = new Map<string, Lift>();
  readonly compartments = new Map<string, Compartment>();
  readonly profiles: Map<string, Profile>;
  private readonly deadlines = new Deadlines<Entity>();

  constructor(building: Building, startTime: number, start?: Records) {
    this.name = building.name;
    this.profiles = new Map(building.profiles);
    for (const lift of building.lifts) {
      const tuning = building.profiles.get(lift.profile) ?? DEFAULT_PROFILE;
      this.lifts.set(
        lift.id,
        new Lift(
          { ...lift, owner: BUILDING_OWNER, engineEntity: null, tuning },
          startTime,
          start?.lifts.get(lift.id),
        ),
      );
    }
    for (const box of building.compartments) {
      const carrier = box.lift === null ? null : (this.lifts.get(box.lift) ?? null);
      const compartment = new Compartment(
        { ...box, owner: BUILDING_OWNER },
        carrier,
        startTime,
        start?.compartments.get(box.id),
      );
      carrier?.boxes.push(compartment);
      this.compartments.set(box.id, compartment);
    }
    for (const entity of [...this.lifts.values(), ...this.compartments.values()]) {
      this.deadlines.set(entity, entity.status.dueAt);
    }
  }

  get nextDueAt(): number | null {
    return this.deadlines.peek()?.dueAt ?? null;
  }

  /** Fires each deadline up to `now` stamped with its own time, so lateness never adds up. */
  advance(now: number): void {
    for (let due = this.deadlines.takeDue(now); due; due = this.deadlines.takeDue(now)) {
      this.settle(due.owner, due.owner.expire(due.dueAt), due.dueAt);
    }
  }

  execute(identity: Identity, command: Command, now: number): Result {
    const denied = checkPermission(identity, command);
    if (denied) return denied;
    this.advance(now);
    const result = this.apply(command, identity.role === 'player', now);
    // A door time of 0 is due at once.
    this.advance(now);
    return result;
  }

  private apply(command: Command, byPlayer: boolean, now: number): Result {
    if (command.do === 'retune') return this.retune(command.profile, command.values, now);
    return 'lift' in command
      ? this.commandLift(command, byPlayer, now)
      : this.commandBox(command, byPlayer, now);
  }

  /** Changes the given values of a profile, or makes the profile, and tells every lift that uses it. */
  private retune(name: string, values: object, now: number): Result {
    const checked = checkValue({ ...this.profiles.get(name), ...values }, resolveProfile);
    if (!checked.ok) return checked;
    const profile = checked.value;
    this.profiles.set(name, profile);
    for (const lift of this.lifts.values()) {
      if (lift.info.profile !== name) continue;
      lift.info = { ...lift.info, tuning: profile };
      this.settle(lift, lift.send({ type: 'RETUNE', profile, at: now }), now);
    }
    return OK;
  }

  private commandLift(command: LiftCommand, byPlayer: boolean, now: number): Result {
    const lift = this.lifts.get(command.lift);
    if (!lift) return refuse('unknown_lift', `There is no lift "${command.lift}".`);
    return this.settle(lift, lift.send(cabinEventFor(command, byPlayer, now)), now);
  }

  private commandBox(command: CompartmentCommand, byPlayer: boolean, now: number): Result {
    const box = this.compartments.get(command.compartment);
    if (!box) return refuse('unknown_lift', `There is no compartment "${command.compartment}".`);
    if (command.do === 'speed') {
      if (box.carrier)
        return refuse('invalid', `A lift carries "${box.info.id}", so it takes no vehicle speed.`);
      box.vehicleSpeed = command.value;
      return OK;
    }
    const barred = byPlayer && box.carrier ? switchBar(box.carrier.status, true) : null;
    if (barred) return refuse(barred);
    return this.settle(box, box.send({ type: 'TOGGLE', parked: box.parked, at: now }), now);
  }

  private settle(entity: Entity, outcome: Outcome, at: number): Result {
    if (outcome.changed) {
      this.deadlines.set(entity, entity.status.dueAt);
      this.events.emit('changed', entity, at, outcome.teleported);
      if (entity.kind === 'compartment' && entity.carrier) this.updateHold(entity.carrier, at);
    }
    return outcome.refused ? refuse(outcome.refused) : OK;
  }

  private updateHold(lift: Lift, at: number): void {
    const held = lift.boxes.some((box) => holdsCarrier(box.status));
    if (held !== lift.status.held) this.settle(lift, lift.send({ type: held ? 'HOLD' : 'RELEASE', at }), at);
  }
}
