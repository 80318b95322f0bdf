import type { Command } from '../command';
import { may, MAY_OPERATE, MAY_READ, type Identity } from '../identity';
import type { LocalView } from '../reports';
import {
  coordinate,
  entityHex,
  floor,
  nameOf,
  onOrOff,
  optional,
  radius,
  setting,
  settingValue,
  travelMs,
  upOrDown,
  whole,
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
const changeAt = (given: number | string, command: (floor: number) => Command): Change =>
  typeof given === 'number' ? change(command(given)) : { ...change(command(0)), floorName: given };
const liftId = nameOf('lift');
const [bucketNumber, firstFloor] = [optional(whole('bucket')), optional(whole('initialFloor'))];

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
  changing(
    'elevator.goto',
    [liftId, floor, optional(travelMs)],
    'Send a lift to a floor, in a set time if one is given',
    (lift, to, ms) => changeAt(to, (floor) => ({ do: 'goto', lift, floor, travelMs: ms })),
  ),
  changing(
    'elevator.hall',
    [nameOf('bank', 'bank'), { ...floor, choices: 'bankFloor' }, upOrDown, bucketNumber],
    "Press a bank's up or down button",
    (bank, at, direction, bucket) =>
      changeAt(at, (floor) => ({ do: 'hall', bank, floor, direction, bucket })),
  ),
  changing('elevator.teleport', [liftId, floor], 'Put a lift at a floor without the trip', (lift, to) =>
    changeAt(to, (floor) => ({ do: 'teleport', lift, floor })),
  ),
  changing('elevator.pause', [liftId], 'Stop a moving lift where it is', (lift) =>
    change({ do: 'pause', lift }),
  ),
  changing('elevator.resume', [liftId], 'Let a paused lift go on', (lift) => change({ do: 'resume', lift })),
  changing('elevator.power', [liftId, onOrOff], "Switch a lift's power", (lift, value) =>
    change({ do: 'power', lift, value }),
  ),
  changing('elevator.lock', [liftId, onOrOff], 'Lock a lift against players, or unlock it', (lift, value) =>
    change({ do: 'lock', lift, value }),
  ),
  changing('elevator.remove', [liftId], 'Remove a lift and the boxes that it carries', (lift) =>
    change({ do: 'remove', lift }),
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
  changing('compartment.toggle', [nameOf('compartment')], 'Open or close a box', (compartment) =>
    change({ do: 'toggle', compartment }),
  ),
  changing(
    'profile.set',
    [nameOf('profile', 'profile'), setting, settingValue],
    'Retune one value of a profile, for every lift that shares it',
    (profile, key, value) => change({ do: 'retune', profile, values: { [key]: value } }),
  ),
  reading('help', [optional(nameOf('command', 'command'))], 'List the commands, or explain one', (topic) => ({
    kind: 'help',
    topic,
  })),
];

export const commandNamed = (wanted: string): ConsoleCommand | undefined =>
  COMMANDS.find(({ name }) => name === wanted.toLowerCase());

export const mayRun = (identity: Identity, { name, permission }: ConsoleCommand): boolean =>
  may(identity, permission) || may(identity, name);

/** Without an identity, all of them. */
export const commandsFor = (identity?: Identity): ConsoleCommand[] =>
  COMMANDS.filter((command) => !identity || mayRun(identity, command));

export const placeholderOf = (parameter: Parameter): string =>
  parameter.optional ? `[${parameter.name}]` : `<${parameter.name}>`;

export const usageOf = ({ name, parameters }: ConsoleCommand): string =>
  [name, ...parameters.map(placeholderOf)].join(' ');
