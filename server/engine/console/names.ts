import { namesEntity } from '../../../machines/building/entityHex';
import { listOf, nearestName, quote, suggest } from '../../../machines/building/reader/wording';
import type { Floor } from '../../../machines/lift/shaft';
import { subjectNamed, type Command } from '../../../machines/protocol/command';
import { may, MAY_OPERATE, type Identity } from '../../../machines/protocol/identity';
import { refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import { unknownEntity } from '../world/admission';
import type { World } from '../world/world';

/** The floors of the command's lift, or of all the cars of its bank. None if there is no such lift. */
function floorsFor(world: World, identity: Identity, command: Command): Floor[] {
  const lift = world.subjectOf(identity, command);
  if (lift?.kind !== 'lift') return [];
  const cars = subjectNamed(command)?.kind === 'bank' ? world.banks.of(lift)?.cars : [lift];
  return [...(cars ?? [])].flatMap(({ info }) => info.floors);
}

/** Where no lift has the id, it may be an engine entity. With `bucket`, only that bucket's lifts count. */
export function withEntityNamed(world: World, command: Command, bucket?: number): [Command, Refusal | null] {
  if (!('lift' in command) || world.lifts.has(command.lift)) return [command, null];
  const ids = [...world.lifts.values()]
    .filter(
      ({ info }) => namesEntity(command.lift, info.engineEntity) && (bucket ?? info.bucket) === info.bucket,
    )
    .map(({ info }) => info.id);
  if (ids.length > 1)
    return [
      command,
      refuse('invalid', `${command.lift} is a lift in several buckets. Use ${listOf(ids, 'or')}.`),
    ];
  return [{ ...command, lift: ids[0] ?? command.lift }, null];
}

const folded = (name: string): string => name.normalize('NFC').toLowerCase();

export function withFloorNamed(
  world: World,
  identity: Identity,
  command: Command,
  name: string,
): Result<{ command: Command }> {
  const floors = floorsFor(world, identity, command);
  if (floors.length === 0 || !('floor' in command)) return unknownEntity(command);
  const named = floors.filter((floor) => folded(floor.name) === folded(name));
  const [floor, ...others] = new Set(named.map((one) => one.floor));
  if (floor === undefined)
    return refuse('invalid', `There is no floor named ${quote(name)}. ${floorChoice(floors)}`);
  if (others.length > 0)
    return refuse(
      'invalid',
      `Several floors are named ${quote(name)}. Use ${listOf([floor, ...others], 'or')}.`,
    );
  return { ok: true, command: { ...command, floor } };
}

function floorChoice(floors: readonly Floor[]): string {
  const labels = floors.map(({ floor, name }) => (name === String(floor) ? name : `${floor} (${name})`));
  return `Use ${listOf([...new Set(labels)], 'or')}.`;
}

/** A retune would make the profile, so a slip in its name would seem to work and change nothing. */
export const checkProfileName = ({ profiles }: World, name: string): Refusal | null =>
  profiles.has(name)
    ? null
    : refuse('invalid', `There is no profile ${quote(name)}. ${suggest(name, [...profiles.keys()])}`);

/** Tells an operator what there is. Anyone else may not see every lift. */
export function withMend(world: World, identity: Identity, command: Command, refusal: Refusal): Refusal {
  const subject = subjectNamed(command);
  if (!may(identity, MAY_OPERATE) || subject?.kind !== 'lift') return refusal;
  const adding = (mend: string): Refusal => refuse(refusal.reason, `${refusal.message} ${mend}`);
  if (refusal.reason === 'unknown_floor') return adding(floorChoice(floorsFor(world, identity, command)));
  if (refusal.reason !== 'unknown_lift') return refusal;
  const nearest = nearestName(subject.id, [...world.lifts.keys()]);
  return adding(nearest === undefined ? 'Try "elevator.list".' : `Did you mean ${quote(nearest)}?`);
}
