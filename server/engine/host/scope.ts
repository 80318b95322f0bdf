import * as z from 'zod/mini';
import {
  flagsSchema,
  type Adoption,
  type AdoptionAnswer,
  type Flags,
} from '../../../machines/building/adoption';
import type { BuildingFile } from '../../../machines/building/schema';
import type { Direction } from '../../../machines/lift/cabinContext';
import type { Vec3 } from '../../../machines/math';
import { commandSchema, type Command } from '../../../machines/protocol/command';
import { compartmentSnapshot, type CompartmentSnapshot } from '../../../machines/protocol/compartment';
import { pointSchema } from '../../../machines/protocol/fields';
import { liftSnapshot, type LiftSnapshot } from '../../../machines/protocol/lift';
import { OK, refuse, type Result } from '../../../machines/protocol/result';
import { parse } from '../parse';
import type { Service } from '../service';
import type { Principal } from '../world/admission';
import type { HostView } from '../world/view';

interface TripOptions {
  /** Makes the trip take exactly this long, from 100 ms to an hour. */
  readonly travelMs?: number;
}

interface CommandOptions {
  /** A player's id. The command is then that player's own request, and meets every check that it would. */
  readonly as?: string;
}

interface Vehicle {
  /** Metres a second. */
  readonly speed?: number;
  readonly position?: Vec3;
  /** The player who may toggle the box, or null for nobody. */
  readonly driver?: string | null;
}

/** `id` is there when `ok` is true. */
type Adopted = Result<AdoptionAnswer> & { readonly id?: string };

export interface ScopeCompartments {
  adopt(definition: NonNullable<BuildingFile['compartments']>[number]): Promise<Adopted>;
  toggle(id: string): Promise<Result>;
  /** Reports what has changed about the vehicle that carries the box. */
  setVehicle(id: string, vehicle: Vehicle): Promise<Result>;
  remove(id: string): Promise<Result>;
  get(id: string): CompartmentSnapshot | undefined;
  all(bucket?: number): CompartmentSnapshot[];
}

/** A game resource or plugin. It owns what it adopts, and can see every lift. */
export interface Scope {
  readonly name: string;
  readonly compartments: ScopeCompartments;
  /** Gives any command. `define` and the adoptions answer with an `id`. */
  command(command: Command, options?: CommandOptions): Promise<Result<{ readonly id?: string }>>;
  adopt(lift: Adoption): Promise<Adopted>;
  goTo(id: string, floor: number, options?: TripOptions): Promise<Result>;
  call(id: string, floor: number, options?: TripOptions): Promise<Result>;
  /** Presses a bank's up or down button. */
  hallCall(bank: string, floor: number, direction: Direction, bucket?: number): Promise<Result>;
  /** Reports how many people are aboard. A full car takes no hall calls. */
  setLoad(id: string, people: number): Promise<Result>;
  cancel(id: string, floor: number): Promise<Result>;
  pause(id: string): Promise<Result>;
  resume(id: string): Promise<Result>;
  teleport(id: string, floor: number): Promise<Result>;
  /** Brakes a lift to rest, and leaves it paused. This is the command `stop`; the method `stop` ends the scope. */
  stopLift(id: string): Promise<Result>;
  /** Makes the floor the next stop, turning round if need be. */
  divert(id: string, floor: number, options?: TripOptions): Promise<Result>;
  /** Unlights every floor but the target. */
  clear(id: string): Promise<Result>;
  cancelHall(bank: string, floor: number, direction: Direction, bucket?: number): Promise<Result>;
  holdDoors(id: string, isHeld: boolean): Promise<Result>;
  closeDoors(id: string): Promise<Result>;
  /** Reports whether something is in the doorway. */
  obstruct(id: string, isObstructed: boolean): Promise<Result>;
  lockFloor(id: string, floor: number, isLocked: boolean): Promise<Result>;
  setService(id: string, service: (Command & { do: 'service' })['value']): Promise<Result>;
  /** `holder` is this scope unless it is given. */
  reserve(id: string, options?: { readonly holder?: string; readonly leaseMs?: number }): Promise<Result>;
  release(id: string, holder?: string): Promise<Result>;
  /** Raises or ends the fire alarm of a lift, by its id, or of a bank. */
  alarm(
    of: string | { readonly bank: string; readonly bucket?: number },
    isOn: boolean,
    options?: { readonly floor?: number },
  ): Promise<Result>;
  /** Starts a script beside the lift, in place of its present one. Null ends that. */
  runScript(id: string, name: string | null, input?: unknown): Promise<Result>;
  /** Sends the lift's script an event. */
  signal(id: string, event: (Command & { do: 'signal' })['event']): Promise<Result>;
  setFlags(id: string, flags: Flags): Promise<Result>;
  remove(id: string): Promise<Result>;
  get(id: string): LiftSnapshot | undefined;
  all(bucket?: number): LiftSnapshot[];
  /** Removes its lifts and boxes. This handle then refuses changes; `server.scope(name)` gives a new one. */
  stop(): Promise<Result>;
}

const commandOptionsSchema = z.strictObject({ as: z.optional(z.string().check(z.minLength(1))) });

const vehicleSchema = z.strictObject({
  speed: z.optional(z.number()),
  position: z.optional(pointSchema),
  driver: z.optional(z.nullable(z.string())),
});

function reader<Info extends { bucket: number }, Status, Snapshot>(
  view: HostView,
  entities: ReadonlyMap<string, { info: Info; status: Status }>,
  snapshot: (info: Info, status: Status, now: number) => Snapshot,
): { get: (id: string) => Snapshot | undefined; all: (bucket?: number) => Snapshot[] } {
  return {
    get(id) {
      const now = view.catchUp();
      const entity = entities.get(id);
      return entity && snapshot(entity.info, entity.status, now);
    },
    all(bucket) {
      const now = view.catchUp();
      const wanted = [...entities.values()].filter(
        ({ info }) => bucket === undefined || info.bucket === bucket,
      );
      return wanted.map(({ info, status }) => snapshot(info, status, now));
    },
  };
}

export function openScope(name: string, service: Service, view: HostView): Scope {
  let stopped = false;

  /** Checks them all before it gives any, and gives them in one turn, so they share a commit. */
  async function giveAs(who: Principal, commands: Command[]): Promise<Result> {
    if (stopped) return refuse('unavailable', `Scope "${name}" has been stopped.`);
    const malformed = commands.map((command) => parse(commandSchema, command)).find(({ ok }) => !ok);
    if (malformed) return malformed;
    const answers = commands.map((command) => service.ask(who, { command }));
    if (answers.length <= 1) return answers[0] ?? OK;
    return (await Promise.all(answers)).find(({ ok }) => !ok) ?? OK;
  }

  const give = (...commands: Command[]): Promise<Result> => giveAs({ id: name, role: 'scope' }, commands);

  /** A bare value in place of the options, as in `divert('A', 5, 900)`, would be spread into nothing. */
  async function giveWith(options: object | undefined, keys: string, command: Command): Promise<Result> {
    if (options && typeof options !== 'object')
      return refuse('invalid', `The options must be an object, such as { ${keys} }.`);
    return give({ ...options, ...command });
  }

  async function giveOne(command: Command, options: CommandOptions = {}): Promise<Result> {
    const parsed = parse(commandOptionsSchema, options);
    if (!parsed.ok) return parsed;
    const { as } = parsed.value;
    return as === undefined ? give(command) : giveAs({ id: as, role: 'player' }, [command]);
  }

  async function setFlags(lift: string, flags: Flags): Promise<Result> {
    const parsed = parse(flagsSchema, flags);
    if (!parsed.ok) return parsed;
    const { powered: power, locked: lock, interactionAllowed: interaction } = parsed.value;
    const given = [
      ['power', power],
      ['lock', lock],
      ['interaction', interaction],
    ] as const;
    return give(
      ...given.flatMap(([verb, value]) => (value === undefined ? [] : [{ do: verb, lift, value }])),
    );
  }

  async function setVehicle(compartment: string, vehicle: Vehicle): Promise<Result> {
    const parsed = parse(vehicleSchema, vehicle);
    if (!parsed.ok) return parsed;
    const { speed, position, driver } = parsed.value;
    const commands: Command[] = [];
    if (speed !== undefined) commands.push({ do: 'speed', compartment, value: speed });
    if (position) commands.push({ do: 'place', compartment, position });
    if (driver !== undefined) commands.push({ do: 'driver', compartment, player: driver ?? undefined });
    return give(...commands);
  }

  return {
    name,
    ...reader(view, view.world.lifts, liftSnapshot),
    command: giveOne,
    adopt: (lift) => give({ do: 'adopt', definition: { ...lift } }) as Promise<Adopted>,
    // Released callers may pass these two a bare value, which has always been ignored.
    goTo: (lift, floor, options) => give({ ...options, do: 'goto', lift, floor }),
    call: (lift, floor, options) => give({ ...options, do: 'call', lift, floor }),
    hallCall: (bank, floor, direction, bucket) => give({ do: 'hall', bank, floor, direction, bucket }),
    setLoad: (lift, value) => give({ do: 'load', lift, value }),
    cancel: (lift, floor) => give({ do: 'cancel', lift, floor }),
    pause: (lift) => give({ do: 'pause', lift }),
    resume: (lift) => give({ do: 'resume', lift }),
    teleport: (lift, floor) => give({ do: 'teleport', lift, floor }),
    stopLift: (lift) => give({ do: 'stop', lift }),
    divert: (lift, floor, options) => giveWith(options, 'travelMs', { do: 'divert', lift, floor }),
    clear: (lift) => give({ do: 'clear', lift }),
    cancelHall: (bank, floor, direction, bucket) =>
      give({ do: 'cancelHall', bank, floor, direction, bucket }),
    holdDoors: (lift, value) => give({ do: 'holdDoors', lift, value }),
    closeDoors: (lift) => give({ do: 'closeDoors', lift }),
    obstruct: (lift, value) => give({ do: 'obstruct', lift, value }),
    lockFloor: (lift, floor, value) => give({ do: 'lockFloor', lift, floor, value }),
    setService: (lift, value) => give({ do: 'service', lift, value }),
    reserve: (lift, options) =>
      giveWith(options, 'holder, leaseMs', { do: 'reserve', lift, holder: options?.holder ?? name }),
    release: (lift, holder = name) => give({ do: 'release', lift, holder }),
    alarm: (of, value, options) =>
      giveWith(options, 'floor', { ...(typeof of === 'string' ? { lift: of } : of), do: 'alarm', value }),
    runScript: (lift, script, input) => give({ do: 'script', lift, name: script, input }),
    signal: (lift, event) => give({ do: 'signal', lift, event }),
    remove: (lift) => give({ do: 'remove', lift }),
    setFlags,
    compartments: {
      ...reader(view, view.world.compartments, compartmentSnapshot),
      adopt: (box) => give({ do: 'adoptCompartment', definition: { ...box } }) as Promise<Adopted>,
      toggle: (compartment) => give({ do: 'toggle', compartment }),
      remove: (compartment) => give({ do: 'removeCompartment', compartment }),
      setVehicle,
    },
    async stop(...given: unknown[]) {
      // Beside `pause(id)`, `stop(id)` is an easy slip, and it would remove every lift of the scope.
      if (typeof given[0] === 'string' && view.world.lifts.has(given[0]))
        return refuse('invalid', 'stop() ends the whole scope. To brake one lift, use stopLift(id).');
      if (stopped) return OK;
      stopped = true;
      const result = await service.stopScope(name);
      stopped = result.ok;
      return result;
    },
  };
}
