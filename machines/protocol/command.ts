import * as z from 'zod/mini';
import type { CabinEvent } from '../lift/cabinContext';
import { changesSchema } from './changes';
import { direction, flag, pointSchema } from './fields';

export const MIN_TRAVEL_MS = 100;
export const MAX_TRAVEL_MS = 3_600_000;
export const MAX_ID_LENGTH = 256;
export const MAX_LEASE_MS = 86_400_000;

const id = z.string().check(z.minLength(1), z.maxLength(MAX_ID_LENGTH));
/** The server checks these as it would in a building file. */
const fileFields = z.record(z.string(), z.unknown());
const floor = z.int();
export const travelMs = z.optional(z.number().check(z.gte(MIN_TRAVEL_MS), z.lte(MAX_TRAVEL_MS)));

type Shape = Record<string, z.ZodMiniType>;
type Values<Fields extends Shape> = z.infer<z.ZodMiniObject<Fields, z.core.$strict>>;

/** What a command can be about. It then has a field of that name, which holds the id. */
export type SubjectKind = 'lift' | 'bank' | 'compartment';

/** The types of the cabin's events that these fields are enough for. */
type EventTaking<Fields extends Shape, Event = CabinEvent> = Event extends CabinEvent
  ? Omit<Event, 'type' | 'at'> extends infer Needed
    ? ([keyof Fields] extends [never] ? object : Values<Fields>) extends Needed
      ? Event['type']
      : never
    : never
  : never;

interface Circumstances {
  readonly at: number;
  readonly byPlayer: boolean;
  readonly capacity: number;
}

/** For an event whose fields are not the command's own. */
interface Translation<Fields extends Shape> {
  toEvent(command: Values<Fields>, circumstances: Circumstances): CabinEvent;
  /** The other way, so that a recording can be played again. False if this command cannot have sent the event. */
  fromEvent(event: CabinEvent): Values<Fields> | false;
}

export interface CommandRow<Fields extends Shape = Shape> {
  /** What it does, as a sentence with no full stop. */
  readonly help: string;
  readonly names?: SubjectKind;
  /** Besides `do` and the id of what it names. */
  readonly fields: Fields;
  /** Where a player must stand to give it. Without this, it is for operators and scopes alone. */
  readonly playerAt?: 'cabin' | 'landing';
  /** The fields that a player must leave out. */
  readonly operatorFields?: readonly string[];
  /** A scope may drive the building's lifts and boxes, but give this only to its own. */
  readonly ownerOnly?: boolean;
  /** Its name in the console, where the id and the fields follow in their order. */
  readonly console?: `${'elevator' | 'compartment'}.${string}`;
  /** For a command that can name one kind of thing or another: the routes and console lines of each. */
  readonly forms?: readonly Partial<CommandRow>[];
  /** In place of the POST route that `routeOf` would give it. */
  readonly route?: { readonly path: `/api/${string}`; readonly operationId: string };
}

/** A command that becomes an event of the lift's chart. An event given by its type takes the command's fields. */
const toCabin = <Fields extends Shape>(
  event: NoInfer<EventTaking<Fields> | Translation<Fields>>,
  row: CommandRow<Fields>,
): CommandRow<Fields> & { names: 'lift'; event: string | Translation<Shape> } => ({
  ...row,
  names: 'lift',
  event,
});

/** A command that `World.apply` carries out. */
const toWorld = <Fields extends Shape, Names extends SubjectKind | undefined>(
  names: Names,
  row: CommandRow<Fields>,
): CommandRow<Fields> & { names: Names } => ({ ...row, names });

const [value, bucket] = [flag, z.optional(z.int())];
const alarm = { value, floor: z.optional(floor) };
const press = { fields: { floor, travelMs }, operatorFields: ['travelMs'] };

/** Every change that can be asked of a lift or box. Sockets, routes, scopes, scenarios and the console all read this. */
const TABLE = {
  goto: toCabin('PRESS', {
    help: 'Send a lift to a floor, in a set time if one is given',
    ...press,
    playerAt: 'cabin',
    console: 'elevator.goto',
  }),
  call: toCabin('PRESS', { help: 'Call a lift to a landing', ...press, playerAt: 'landing' }),
  hall: toWorld('bank', {
    help: "Press a bank's up or down button",
    fields: { floor, direction, bucket },
    playerAt: 'landing',
    console: 'elevator.hall',
    route: { path: '/api/banks/:id/calls', operationId: 'callBank' },
  }),
  cancelHall: toWorld('bank', {
    help: 'Put out a hall call',
    fields: { floor, direction, bucket },
    console: 'elevator.cancelHall',
  }),
  cancel: toCabin('CANCEL', { help: 'Unlight a floor', fields: { floor } }),
  teleport: toCabin('TELEPORT', {
    help: 'Put a lift at a floor without the trip',
    fields: { floor },
    console: 'elevator.teleport',
  }),
  pause: toCabin('PAUSE', { help: 'Stop a moving lift where it is', fields: {}, console: 'elevator.pause' }),
  resume: toCabin('RESUME', { help: 'Let a paused lift go on', fields: {}, console: 'elevator.resume' }),
  stop: toCabin('STOP', {
    help: 'Brake a moving lift to rest, and leave it paused',
    fields: {},
    console: 'elevator.stop',
  }),
  divert: toCabin('DIVERT', {
    help: "Make a floor a lift's next stop, turning it round if need be",
    fields: { floor, travelMs },
    console: 'elevator.divert',
  }),
  clear: toCabin('CLEAR', {
    help: 'Unlight every floor but the target',
    fields: {},
    console: 'elevator.clear',
  }),
  holdDoors: toCabin('HOLD_DOORS', {
    help: 'Keep the doors open at this stop or the next, or let them go',
    fields: { value },
    console: 'elevator.holdDoors',
  }),
  closeDoors: toCabin('CLOSE_DOORS', {
    help: 'Close open doors without waiting',
    fields: {},
    playerAt: 'cabin',
    console: 'elevator.closeDoors',
  }),
  obstruct: toCabin('OBSTRUCT', {
    help: 'Report whether something is in the doorway',
    fields: { value },
    console: 'elevator.obstruct',
  }),
  lockFloor: toCabin('LOCK_FLOOR', {
    help: "Lock one of a lift's floors against players and hall calls, or unlock it",
    fields: { floor, value },
    console: 'elevator.lockFloor',
  }),
  service: toWorld('lift', {
    help: "Choose a lift's service",
    fields: { value: z.enum(['normal', 'independent', 'firefighter', 'out_of_service']) },
    console: 'elevator.service',
  }),
  reserve: toWorld('lift', {
    help: 'Reserve a lift for one player or scope, or renew the lease',
    fields: { holder: id, leaseMs: z.optional(z.number().check(z.gte(1), z.lte(MAX_LEASE_MS))) },
    console: 'elevator.reserve',
  }),
  release: toWorld('lift', {
    help: 'End a reservation',
    fields: { holder: id },
    console: 'elevator.release',
  }),
  alarm: toWorld(undefined, {
    help: 'Raise the fire alarm of a lift or a bank, or end it',
    fields: { lift: z.optional(id), bank: z.optional(id), bucket, ...alarm },
    forms: [
      {
        names: 'lift',
        help: "Raise a lift's fire alarm, or end it",
        fields: alarm,
        console: 'elevator.alarm',
      },
      {
        names: 'bank',
        help: 'Raise the fire alarm of every car of a bank, or end it',
        fields: { ...alarm, bucket },
        console: 'elevator.alarm.bank',
        route: { path: '/api/banks/:id/alarm', operationId: 'alarmBank' },
      },
    ],
  }),
  script: toWorld('lift', {
    help: 'Start a script beside a lift, in place of its present one, or end that',
    fields: { name: z.nullable(id), input: z.optional(z.unknown()) },
  }),
  signal: toWorld('lift', {
    help: "Send a lift's script an event of the game's own",
    fields: { event: z.union([id, z.looseObject({ type: id })]) },
  }),
  power: toCabin(
    {
      toEvent: ({ value }, { at }) => ({ type: value ? 'POWER_ON' : 'POWER_OFF', at }),
      fromEvent: ({ type }) =>
        (type === 'POWER_ON' || type === 'POWER_OFF') && { value: type === 'POWER_ON' },
    },
    { help: "Switch a lift's power", fields: { value: flag }, console: 'elevator.power' },
  ),
  lock: toCabin(accessSwitch('locked'), {
    help: 'Lock a lift against players, or unlock it',
    fields: { value: flag },
    console: 'elevator.lock',
  }),
  interaction: toCabin(accessSwitch('interactionAllowed'), {
    help: "Switch a lift's buttons on or off for players",
    fields: { value: flag },
  }),
  load: toCabin(
    {
      toEvent: ({ value }, { at, capacity }) => ({
        type: 'DISPATCH',
        load: value,
        full: value >= capacity,
        at,
      }),
      fromEvent: (event) => event.type === 'DISPATCH' && event.load !== undefined && { value: event.load },
    },
    { help: 'Report how many people are aboard', fields: { value: z.int().check(z.gte(0)) } },
  ),
  remove: toWorld('lift', {
    help: 'Remove a lift and the boxes that it carries',
    fields: {},
    ownerOnly: true,
    console: 'elevator.remove',
  }),
  adopt: toWorld(undefined, { help: "Adopt one of the game's lifts", fields: { definition: fileFields } }),
  define: toWorld(undefined, { help: 'Add a lift, or reshape it', fields: { definition: fileFields } }),
  retune: toWorld(undefined, {
    help: 'Add a profile, or change it',
    fields: { profile: id, values: fileFields },
  }),
  apply: toWorld(undefined, {
    help: 'Make a set of changes to the building, all or none',
    fields: { changes: changesSchema, dryRun: z.optional(flag) },
  }),
  withdraw: toWorld(undefined, { help: 'Take back a set of changes that is waiting', fields: { set: id } }),
  adoptCompartment: toWorld(undefined, { help: 'Add a box', fields: { definition: fileFields } }),
  removeCompartment: toWorld('compartment', { help: 'Remove a box', fields: {}, ownerOnly: true }),
  toggle: toWorld('compartment', {
    help: 'Open or close a box',
    fields: {},
    playerAt: 'cabin',
    console: 'compartment.toggle',
    route: { path: '/api/compartments/:id/toggle', operationId: 'toggleCompartment' },
  }),
  driver: toWorld('compartment', { help: "Report a vehicle's driver", fields: { player: z.optional(id) } }),
  place: toWorld('compartment', { help: "Report a vehicle's position", fields: { position: pointSchema } }),
  speed: toWorld('compartment', { help: "Report a vehicle's speed", fields: { value: z.number() } }),
};

function accessSwitch(key: 'locked' | 'interactionAllowed'): Translation<{ value: typeof flag }> {
  return {
    toEvent: ({ value }, { at }) => ({ type: 'SET_ACCESS', [key]: value, at }),
    fromEvent: (event) => event.type === 'SET_ACCESS' && event[key] !== undefined && { value: event[key] },
  };
}

type Table = typeof TABLE;
type Verb = keyof Table;

type ShapeOf<Name extends Verb> = { do: z.ZodMiniLiteral<Name> } & Record<
  NonNullable<Table[Name]['names']>,
  typeof id
> &
  Table[Name]['fields'];

type Strict<Fields> = Fields extends Shape ? z.ZodMiniObject<Fields, z.core.$strict> : never;

/** Spelt out with no optional `lift` or `floor`, so that `'floor' in command` always gives a number. */
type AlarmShape = { do: z.ZodMiniLiteral<'alarm'>; value: typeof value } & (
  { lift: typeof id } | { bank: typeof id; bucket: typeof bucket }
) &
  ({ floor: typeof floor } | { value: typeof value });

type CommandSchema = { [Name in Verb]: Strict<Name extends 'alarm' ? AlarmShape : ShapeOf<Name>> }[Verb];

export type Command = z.infer<CommandSchema>;
export type PressKind = 'call' | 'goto';

/** The commands that become events of the cabin's chart. */
export type CabinCommand = Extract<
  Command,
  { do: { [Name in Verb]: Table[Name] extends { event: unknown } ? Name : never }[Verb] }
>;

export const COMMAND_TABLE: Readonly<Record<Verb, CommandRow>> = TABLE;

/** All of a command's fields but `do`. */
export const fieldsOfCommand = ({ names, fields }: CommandRow): Shape => ({
  ...(names && { [names]: id }),
  ...fields,
});

/** Each command, once for each of its forms. */
export const COMMAND_FORMS = Object.entries(COMMAND_TABLE).flatMap(([verb, row]) =>
  (row.forms ?? [{}]).map((form): [verb: string, row: CommandRow] => [verb, { ...row, ...form }]),
);

const SUBJECT_KINDS = ['lift', 'bank', 'compartment'] as const;

/** The lift, bank or box that a command is about. */
export function subjectNamed(command: Command): { kind: SubjectKind; id: string } | undefined {
  const ids = command as Partial<Record<SubjectKind, string>>;
  for (const kind of SUBJECT_KINDS) if (ids[kind] !== undefined) return { kind, id: ids[kind] };
  return undefined;
}

export const bucketNamed = (command: Command): number | undefined =>
  'bucket' in command ? command.bucket : undefined;

/** `:id` in the path is the id of what the command names, and its fields are the body. */
export const routeOf = (verb: string, { route, names }: CommandRow): NonNullable<CommandRow['route']> =>
  route ?? { path: names ? `/api/${names}s/:id/${verb}` : `/api/${verb}`, operationId: verb };

export const commandSchema = z.discriminatedUnion(
  'do',
  Object.entries(COMMAND_TABLE).map(([verb, row]) =>
    z.strictObject({ do: z.literal(verb), ...fieldsOfCommand(row) }),
  ) as unknown as [CommandSchema, ...CommandSchema[]],
);

export const isCabinCommand = (command: Command): command is CabinCommand => 'event' in TABLE[command.do];

function copyFields(fields: Shape, from: object, to: Record<string, unknown>): object {
  for (const key in fields) to[key] = (from as Record<string, unknown>)[key];
  return to;
}

/** Only a change of vocabulary: the chart decides what comes of the event. */
export function cabinEventFor(command: CabinCommand, circumstances: Circumstances): CabinEvent {
  const { event, fields, playerAt } = TABLE[command.do];
  if (typeof event !== 'string') return event.toEvent(command, circumstances);
  const { at, byPlayer } = circumstances;
  return copyFields(
    fields,
    command,
    playerAt ? { type: event, at, byPlayer } : { type: event, at },
  ) as CabinEvent;
}

/** The commands that send a lift this event. Where several send the same one, the first stands for them all. */
export function commandsSending(event: CabinEvent, lift: string): CabinCommand[] {
  const rows = Object.entries(TABLE).flatMap(([verb, row]) => ('event' in row ? { verb, ...row } : []));
  const plain = rows.find((row) => row.event === event.type);
  if (plain) return [copyFields(plain.fields, event, { do: plain.verb, lift }) as CabinCommand];
  return rows.flatMap((row) => {
    const values = typeof row.event !== 'string' && row.event.fromEvent(event);
    return values ? ({ do: row.verb, lift, ...values } as CabinCommand) : [];
  });
}
