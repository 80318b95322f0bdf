import { UNSET_PROFILE } from '../../lift/profile';
import { COMMAND_FORMS, fieldsOfCommand, type Command } from '../command';
import { may, MAY_OPERATE, MAY_READ, type Identity } from '../identity';
import type { LocalView } from '../reports';
import {
  coordinate,
  entityHex,
  nameOf,
  optional,
  parameterFor,
  radius,
  setting,
  settingValue,
  signalEvent,
  whole,
  word,
  type Parameter,
} from './parameters';

export interface Change {
  readonly kind: 'change';
  readonly command: Command;
  /** An adoption takes its position and bucket from this player. */
  readonly atPlayer?: string;
  /** The server puts the number of this floor in place of the command's. */
  readonly floorName?: string;
}

/** What a line asks for. */
export type Action =
  | Change
  | { readonly kind: 'list'; readonly bucket: number | undefined }
  | { readonly kind: 'help'; readonly topic: string | undefined }
  | { readonly kind: 'local'; readonly local: LocalView };

export interface ConsoleCommand {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly description: string;
  readonly permission: string;
  readonly action: (values: readonly unknown[]) => Action;
}

const needing =
  (permission: string) =>
  <Values extends unknown[]>(
    name: string,
    parameters: { [Index in keyof Values]: Parameter<Values[Index]> },
    description: string,
    action: (...values: NoInfer<Values>) => Action,
  ): ConsoleCommand => ({
    name,
    parameters,
    description,
    permission,
    action: (values) => action(...(values as Values)),
  });

const [reading, changing] = [needing(MAY_READ), needing(MAY_OPERATE)];
const change = (command: Command): Change => ({ kind: 'change', command });
const [bucketNumber, firstFloor] = [optional(whole('bucket')), optional(whole('initialFloor'))];

/** The rows of the command table whose console name begins with the prefix. */
const fromTable = (prefix: string): ConsoleCommand[] =>
  COMMAND_FORMS.flatMap(([verb, row]) => {
    if (!row.console?.startsWith(prefix)) return [];
    const fields = Object.entries(fieldsOfCommand(row));
    const parameters = fields.map(([key, schema]) => parameterFor(key, schema, row.names));
    return changing<unknown[]>(row.console, parameters, row.help, (...values) => {
      const given = Object.fromEntries(fields.map(([key], index) => [key, values[index]]));
      const command = { do: verb, ...given } as Command;
      return typeof given.floor === 'string'
        ? { ...change({ ...command, floor: 0 } as Command), floorName: given.floor }
        : change(command);
    });
  });

/** Those written out here change nothing, or build a command's nested fields from plain words. */
export const COMMANDS: readonly ConsoleCommand[] = [
  reading('elevator.list', [bucketNumber], 'List the lifts, or those of one bucket', (bucket) => ({
    kind: 'list',
    bucket,
  })),
  changing(
    'elevator.adopt',
    [
      entityHex,
      coordinate('x'),
      coordinate('y'),
      coordinate('z'),
      whole('floorCount'),
      bucketNumber,
      firstFloor,
    ],
    "Adopt one of the game's lifts at a position",
    (engineEntity, x, y, z, floorCount, bucket, initialFloor) =>
      change({
        do: 'adopt',
        definition: { engineEntity, position: [x, y, z], floorCount, bucket, initialFloor },
      }),
  ),
  changing(
    'elevator.adopt.player',
    [entityHex, nameOf('player', 'playerId'), whole('floorCount'), firstFloor],
    "Adopt a lift at a player's position, in that player's bucket",
    (engineEntity, atPlayer, floorCount, initialFloor) => ({
      ...change({ do: 'adopt', definition: { engineEntity, floorCount, initialFloor } }),
      atPlayer,
    }),
  ),
  ...fromTable('elevator.'),
  changing(
    'elevator.script',
    [nameOf('lift'), optional(word('name'))],
    'Start a script beside a lift, or with no name end the one that runs',
    (lift, name) => change({ do: 'script', lift, name: name ?? null }),
  ),
  changing('elevator.signal', [nameOf('lift'), signalEvent], "Send a lift's script an event", (lift, event) =>
    change({ do: 'signal', lift, event }),
  ),
  reading('elevator.probe', [], "Show this client's lifts and their projections", () => ({
    kind: 'local',
    local: { view: 'probe' },
  })),
  reading(
    'elevator.nearby',
    [optional(radius)],
    'Show the lifts near this client, adopted or not',
    (metres) => ({
      kind: 'local',
      local: { view: 'nearby', radius: metres },
    }),
  ),
  ...fromTable('compartment.'),
  changing(
    'profile.set',
    [nameOf('profile', 'profile'), setting, settingValue],
    'Retune one value of a profile, for every lift that shares it',
    (profile, key, value) =>
      change({
        do: 'retune',
        profile,
        values: { [key]: value === false && key in UNSET_PROFILE ? null : value },
      }),
  ),
  reading('help', [optional(nameOf('command', 'command'))], 'List the commands, or explain one', (topic) => ({
    kind: 'help',
    topic,
  })),
];

export const commandNamed = (wanted: string): ConsoleCommand | undefined =>
  COMMANDS.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());

export const mayRun = (identity: Identity, { name, permission }: ConsoleCommand): boolean =>
  may(identity, permission) || may(identity, name);

/** Without an identity, all of them. */
export const commandsFor = (identity?: Identity): ConsoleCommand[] =>
  COMMANDS.filter((command) => !identity || mayRun(identity, command));

export const placeholderOf = (parameter: Parameter): string =>
  parameter.optional ? `[${parameter.name}]` : `<${parameter.name}>`;

export const usageOf = ({ name, parameters }: ConsoleCommand): string =>
  [name, ...parameters.map(placeholderOf)].join(' ');
