import { createNanoEvents } from 'nanoevents';
import { DISPATCHERS, type Dispatcher } from '../../../machines/bank/dispatcher';
import type { Building } from '../../../machines/building/building';
import { resolveProfile } from '../../../machines/building/resolveProfile';
import { DEFAULT_PROFILE, UNSET_PROFILE, type Profile } from '../../../machines/lift/profile';
import { barOn } from '../../../machines/lift/cabinRefusals';
import {
  bucketNamed,
  cabinEventFor,
  isCabinCommand,
  subjectNamed,
  type CabinCommand,
  type Command,
} from '../../../machines/protocol/command';
import type { Identity } from '../../../machines/protocol/identity';
import type { Records } from '../../../machines/protocol/record';
import { OK, refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import { serviceOrderFor } from '../../../machines/service/orders';
import {
  actsAsPlayer,
  carAtButton,
  checkOwner,
  checkPermission,
  checkPlayer,
  senderOf,
  unknownEntity,
  type Principal,
} from './admission';
import { adoptCompartment, adoptLift } from './adoption';
import { Restorer } from './restorer';
import { commandBank } from './banks/bankCommands';
import { Banks } from './banks/banks';
import { ChangeSets } from './changes/changeSets';
import { checkValue } from './checkValue';
import { defineLift } from './defineLift';
import { Entities } from './entities';
import { BUILDING_OWNER, OPERATOR_OWNER, type Entity } from './entity';
import { liftInfo, type Lift } from './lift';
import { DEFAULT_LIMITS, type Limits } from './limits';
import { Players } from './players';
import { mayBePlaced } from './senders';
import { runScript, signalScript } from './supervisors/scriptCommands';
import { ScriptLibrary } from './supervisors/scriptLibrary';
import { soundAlarm } from './supervisors/serviceOrders';
import type { Supervisor } from './supervisors/supervisor';
import { Supervisors } from './supervisors/supervisors';

export interface WorldSettings {
  readonly limits?: Limits;
  /** The host's own rule, asked once the built-in checks have let a signed-in sender through. */
  readonly access?:
    | ((identity: Identity, command: Command, entity: Entity | undefined, now: number) => Refusal | null)
    | undefined;
  readonly dispatcher?: Dispatcher | undefined;
  readonly scripts?: ScriptLibrary | undefined;
  readonly warn?: (message: string) => void;
}

/** The authority. It does no I/O and reads no clock, so the server, scenarios and tests all run this one core. */
export class World {
  readonly entities = new Entities();
  readonly events = this.entities.events;
  readonly lifts = this.entities.lifts;
  readonly compartments = this.entities.compartments;
  readonly players = new Players();
  readonly profiles: Map<string, Profile>;
  readonly profileEvents = createNanoEvents<{ changed: (name: string) => void }>();
  readonly restorer: Restorer;
  readonly banks: Banks;
  readonly scripts: ScriptLibrary;
  readonly supervisors: Supervisors;
  readonly changeSets: ChangeSets;
  readonly limits: Limits;

  /** An empty world. `World.of` gives one with a building's lifts in it. */
  constructor(
    private readonly nameInFile: string,
    profiles: ReadonlyMap<string, Profile>,
    private readonly settings: WorldSettings = {},
  ) {
    this.limits = settings.limits ?? DEFAULT_LIMITS;
    this.profiles = new Map(profiles);
    const profileNamed = (wanted: string): Profile =>
      this.profiles.get(wanted) ?? this.profiles.get('default') ?? DEFAULT_PROFILE;
    const warn = (message: string): void => settings.warn?.(message);
    this.banks = new Banks(this.entities, { dispatcher: settings.dispatcher ?? DISPATCHERS.eta, warn });
    this.scripts = settings.scripts ?? new ScriptLibrary();
    this.supervisors = new Supervisors(this.entities, {
      scripts: this.scripts,
      perform: (chart, command, at) => this.performFor(chart, command, at),
      warn,
    });
    this.restorer = new Restorer(this.entities, this.banks, profileNamed, warn);
    this.changeSets = new ChangeSets(this);
  }

  static of(building: Building, now: number, start?: Records, settings?: WorldSettings): World {
    const world = new World(building.name, building.profiles, settings);
    const { restorer } = world;
    for (const lift of building.lifts) {
      const record = start?.lifts.get(lift.id);
      if (record) {
        const info = liftInfo(lift, BUILDING_OWNER, building.profiles.get(lift.profile) ?? DEFAULT_PROFILE);
        restorer.dormantLifts.set(lift.id, { info, record });
      }
      restorer.lift(lift, BUILDING_OWNER, now);
    }
    for (const box of building.compartments) {
      const record = start?.compartments.get(box.id);
      const info = { ...box, owner: BUILDING_OWNER };
      if (record) restorer.dormantBoxes.set(box.id, { info, record, driver: null, vehicleSpeed: 0 });
      restorer.compartment(box, BUILDING_OWNER, now);
    }
    return world;
  }

  get name(): string {
    return this.changeSets.state.name ?? this.nameInFile;
  }

  get nextDueAt(): number | null {
    return this.entities.nextDueAt;
  }

  advance(now: number): void {
    this.entities.advance(now);
  }

  execute(who: Principal, command: Command, now: number): Result {
    this.advance(now);
    this.supervisors.countRequest();
    const result = this.carryOut(who, command, now, false);
    // A door time of 0 is due at once.
    this.advance(now);
    return result;
  }

  /**
   * As `execute`, for simulated passengers, whose task already runs within `advance`. They are not stored, so
   * their load is dropped at a restart.
   */
  perform(who: Principal, command: Command, now: number): Result {
    return this.carryOut(who, command, now, true);
  }

  /** Removes all that a scope owns. What is only stored is woken first, so that it leaves the store too. */
  stopScope(scope: string, now: number): void {
    this.advance(now);
    this.changeSets.withdrawAllOf(scope, now);
    const { restorer } = this;
    for (const { info } of restorer.dormantLifts.values())
      if (info.owner === scope) restorer.wakeBoxesOf(restorer.lift(info, scope, now), now);
    for (const { info } of restorer.dormantBoxes.values())
      if (info.owner === scope) restorer.compartment(info, scope, now);
    // Clients may have seen deadlines fire that a failing store never held, and revisions count on from those.
    this.advance(now);
    for (const owned of [this.lifts, this.compartments]) {
      for (const entity of owned.values())
        if (entity.info.owner === scope) this.entities.remove(entity, 'scope_stopped', now);
    }
    // A car whose box has gone is free, and its bank is due to look again at once.
    this.advance(now);
  }

  /** A hall button stands by every car of its bank. The checks are made against the car nearest to the sender. */
  subjectOf(who: Principal, command: Command): Entity | undefined {
    const subject = subjectNamed(command);
    if (subject?.kind === 'bank') {
      const player = mayBePlaced(who) ? this.players.get(who.id) : undefined;
      const cars = this.banks.get(subject.id, bucketNamed(command) ?? player?.bucket ?? 0)?.cars ?? [];
      // A scope may press for any bank in which it may drive a car.
      const own = [...cars].find((car) => who.role === 'scope' && !checkOwner(who.id, command, car));
      return own ?? carAtButton([...cars], 'floor' in command ? command.floor : undefined, player);
    }
    return subject && (subject.kind === 'lift' ? this.lifts : this.compartments).get(subject.id);
  }

  /** Tells every lift that uses it. Null removes one that none uses. */
  setProfile(name: string, profile: Profile | null, now: number): void {
    const set = (value: Profile | null | undefined): void => {
      if (value) this.profiles.set(name, value);
      else this.profiles.delete(name);
    };
    const before = this.profiles.get(name);
    set(profile);
    this.entities.undoSteps?.push(() => set(before));
    this.profileEvents.emit('changed', name);
    for (const lift of this.lifts.values()) {
      if (!profile || lift.info.profile !== name) continue;
      this.entities.edit(lift, { info: liftInfo(lift.info, lift.info.owner, profile) });
      this.entities.sendLift(lift, { type: 'RETUNE', profile, at: now });
    }
  }

  /** A chart has the rights of its lift's owner, within its lift's bucket. */
  private performFor(chart: Supervisor, command: Command, at: number): Result {
    const { lift } = chart;
    const who = { id: lift.info.owner, role: 'scope', chart } as const;
    const subject = this.subjectOf(who, command);
    if (subject?.info.bucket !== lift.info.bucket) return unknownEntity(command);
    // A lift that is adopted again catches up alone, and the others' past is over.
    const isOwn = subject === lift || (subject.kind === 'compartment' && subject.carrier === lift);
    return this.carryOut(
      who,
      command,
      Math.max(at, isOwn ? subject.status.since : this.entities.reached),
      false,
    );
  }

  private carryOut(who: Principal, command: Command, now: number, isSimulated: boolean): Result {
    const entity = this.subjectOf(who, command);
    const result =
      checkPermission(who, command) ??
      this.admit(who, command, entity, now) ??
      this.apply(who, command, entity, now);
    if (result.ok && command.do === 'load' && entity?.kind === 'lift') {
      const before = entity.hasSimulatedLoad;
      entity.hasSimulatedLoad = isSimulated;
      this.entities.undoSteps?.push(() => (entity.hasSimulatedLoad = before));
    }
    return result;
  }

  private admit(who: Principal, command: Command, entity: Entity | undefined, now: number): Refusal | null {
    if (who.role === 'scope') return entity ? checkOwner(who.id, command, entity) : null;
    const { id } = who;
    const { reachMetres } = this.limits;
    const refusal =
      actsAsPlayer(who) &&
      checkPlayer({ id, player: this.players.get(id), command, entity, reachMetres, now });
    // The game's rule is asked about each car of a bank, once that is known.
    if (refusal || (entity && subjectNamed(command)?.kind === 'bank')) return refusal || null;
    return this.settings.access?.(who, command, entity, now) ?? null;
  }

  private apply(who: Principal, command: Command, entity: Entity | undefined, now: number): Result {
    const owner = who.role === 'scope' ? who.id : OPERATOR_OWNER;
    const lift = entity?.kind === 'lift' ? entity : undefined;
    if (isCabinCommand(command)) return lift ? this.direct(who, command, lift, now) : unknownEntity(command);
    switch (command.do) {
      case 'retune':
        return (
          this.checkRoomForProfile(who, command.profile) ?? this.retune(command.profile, command.values, now)
        );
      case 'apply':
        return this.changeSets.apply(who.id, owner, command.changes, command.dryRun ?? false, now);
      case 'withdraw':
        return this.changeSets.withdraw(owner, command.set, now);
      case 'define':
        return defineLift(this, owner, command.definition, now);
      case 'adopt':
        return adoptLift(this, owner, command.definition, now);
      case 'adoptCompartment':
        return adoptCompartment(this, owner, command.definition, now);
      case 'service':
      case 'reserve':
      case 'release':
        return lift ? this.supervisors.order(lift, serviceOrderFor(command), now) : unknownEntity(command);
      case 'script':
        return lift ? runScript(this, lift, command, now) : unknownEntity(command);
      case 'signal':
        return lift ? signalScript(this, lift, command, 'chart' in who, now) : unknownEntity(command);
      case 'alarm': {
        const named = command as { lift?: string; bank?: string };
        if ((named.lift === undefined) === (named.bank === undefined))
          return refuse('invalid', 'Give the alarm either a lift or a bank.');
        if (!lift) return unknownEntity(command);
        if (named.bank === undefined) return soundAlarm(this.supervisors, [lift], command, now);
        const cars = [...(this.banks.of(lift)?.cars ?? [])];
        const refusal = cars.map((car) => this.carRefusal(who, command, car, now)).find(Boolean);
        return refusal ?? soundAlarm(this.supervisors, cars, command, now);
      }
      case 'hall':
      case 'cancelHall': {
        const bank = lift && this.banks.of(lift);
        if (!bank) return unknownEntity(command);
        // A scope may press for any bank in which it may drive a car.
        const refusalFor = (car: Lift): Refusal | null =>
          who.role === 'scope' ? null : this.carRefusal(who, command, car, now);
        return commandBank(bank, command, { nearest: lift, byPlayer: actsAsPlayer(who), refusalFor }, now);
      }
      case 'remove':
      case 'removeCompartment':
        if (!entity) return unknownEntity(command);
        this.entities.remove(entity, 'removed', now);
        return OK;
      case 'toggle':
        return entity?.kind === 'compartment'
          ? this.entities.toggle(entity, now, 'chart' in who)
          : unknownEntity(command);
      case 'speed':
      case 'driver':
      case 'place':
        if (entity?.kind !== 'compartment') return unknownEntity(command);
        if (entity.carrier)
          return refuse('invalid', `A lift carries "${entity.info.id}", so it has no vehicle.`);
        if (command.do === 'speed') this.entities.edit(entity, { vehicleSpeed: command.value });
        else if (command.do === 'driver') this.entities.edit(entity, { driver: command.player ?? null });
        else this.entities.edit(entity, { info: { ...entity.info, position: command.position } });
        return OK;
    }
  }

  /** The cabin's own switches speak first, then the charts above it, then its state. */
  private direct(who: Principal, command: CabinCommand, lift: Lift, now: number): Result {
    const event = cabinEventFor(command, {
      at: now,
      byPlayer: actsAsPlayer(who),
      capacity: lift.info.capacity,
    });
    if (!lift.charts) return this.entities.sendLift(lift, event);
    const isBarred =
      (event.type === 'PRESS' || event.type === 'DIVERT') && barOn(lift.actor.getSnapshot().context, event);
    const from = 'chart' in who ? who.chart : undefined;
    const objection = isBarred ? null : this.supervisors.objection(lift, command, senderOf(who), from, now);
    return objection ?? this.entities.sendLift(lift, from ? Object.assign(event, { byChart: true }) : event);
  }

  /** Why the sender may not give the command to this car of a bank. */
  private carRefusal(who: Principal, command: Command, car: Lift, now: number): Refusal | null {
    return who.role === 'scope'
      ? checkOwner(who.id, command, car)
      : (this.settings.access?.(who, command, car, now) ?? null);
  }

  private checkRoomForProfile(who: Principal, name: string): Refusal | null {
    const { maxProfiles } = this.limits;
    // A cluster's buckets copy every stored profile under this name, however many there are.
    const isCopy = who.role === 'scope' && who.id === OPERATOR_OWNER;
    if (isCopy || this.profiles.has(name) || this.profiles.size < maxProfiles) return null;
    return refuse('limit_reached', `The server is at its limit of ${maxProfiles} profiles (maxProfiles).`);
  }

  /** Changes the given values of a profile, or makes the profile. */
  private retune(name: string, values: object, now: number): Result {
    const before = this.profiles.get(name);
    // Null takes away a setting that a profile need not have.
    const kept = Object.entries<unknown>({ ...before, ...values }).filter(
      ([key, value]) => value !== null || !Object.hasOwn(UNSET_PROFILE, key),
    );
    const checked = checkValue(Object.fromEntries(kept), resolveProfile);
    if (!checked.ok) return checked;
    this.setProfile(name, checked.value, now);
    return OK;
  }
}
