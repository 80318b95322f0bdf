import { switchRefusal } from '../../../machines/lift/cabinRefusals';
import { findStop, pointAt } from '../../../machines/lift/shaft';
import { COMMAND_TABLE, subjectNamed, type Command } from '../../../machines/protocol/command';
import { may, MAY_OPERATE, MAY_REQUEST, type Identity } from '../../../machines/protocol/identity';
import { liftHeight } from '../../../machines/protocol/lift';
import { refuse, type Refusal } from '../../../machines/protocol/result';
import type { Sender } from '../../../machines/service/vocabulary';
import { distance } from '../../../machines/math';
import { mayUse, type Entity } from './entity';
import type { Lift } from './lift';
import type { Player } from './players';
import type { Supervisor } from './supervisors/supervisor';

/** A part of the host's game, which owns what it adopts. */
interface ScopePrincipal {
  readonly id: string;
  readonly role: 'scope';
}

/** A lift's service or script, which has the rights of the lift's owner. */
interface ChartPrincipal extends ScopePrincipal {
  readonly chart: Supervisor;
}

/** Someone whom the console has cleared for the one command at hand. */
interface ClearedIdentity extends Identity {
  readonly granted: true;
}

export type Principal = Identity | ClearedIdentity | ScopePrincipal | ChartPrincipal;

export const actsAsPlayer = (who: Principal): boolean =>
  who.role !== 'scope' && !('granted' in who) && !may(who, MAY_OPERATE);

/** As a chart is told it. Whoever has an operator's rights for the command is an operator. */
export function senderOf(who: Principal): Sender {
  if ('chart' in who) return { id: who.chart.lift.info.id, role: 'script' };
  return { id: who.id, role: who.role === 'scope' ? who.role : actsAsPlayer(who) ? 'player' : 'operator' };
}

function isOpenToPlayers(command: Command): boolean {
  const { playerAt, operatorFields = [] } = COMMAND_TABLE[command.do];
  return playerAt !== undefined && operatorFields.every((key) => Reflect.get(command, key) === undefined);
}

export function checkPermission(who: Principal, command: Command): Refusal | null {
  if (who.role === 'scope' || !actsAsPlayer(who)) return null;
  if (!may(who, MAY_REQUEST))
    return refuse('forbidden', 'A viewer can only watch. Sign in as an operator to do this.');
  return isOpenToPlayers(command) ? null : refuse('forbidden', 'Only an operator may do this.');
}

/** The building's lifts belong to no scope, so any may drive them, and none may remove them. */
export function checkOwner(scope: string, command: Command, { info }: Entity): Refusal | null {
  const isAllowed = COMMAND_TABLE[command.do].ownerOnly ? info.owner === scope : mayUse(scope, info);
  return isAllowed ? null : notOwner(info);
}

export const notOwner = ({ id, owner }: Entity['info']): Refusal =>
  refuse('not_owner', `"${id}" belongs to "${owner}".`);

export function unknownEntity(command: Command): Refusal {
  const subject = subjectNamed(command);
  return refuse('unknown_lift', subject && `There is no ${subject.kind} "${subject.id}".`);
}

function buttonDistance(player: Player, { info, status }: Lift, command: Command, now: number): number {
  const from = (height: number): number => distance(player.position, pointAt(info.shaft, height));
  if (COMMAND_TABLE[command.do].playerAt === 'cabin' || !('floor' in command))
    return from(liftHeight(info, status, now));
  // A floor that does not exist has no landing. From any other landing, the chart gets to say so.
  const landing = findStop(info.floors, command.floor);
  return Math.min(...(landing ? [landing] : info.floors).map(({ height }) => from(height)));
}

export function carAtButton(
  cars: readonly Lift[],
  floor: number | undefined,
  player: Player | undefined,
): Lift | undefined {
  const away = ({ info }: Lift): number => {
    const landing = floor === undefined ? undefined : findStop(info.floors, floor);
    return landing
      ? distance(player?.position ?? info.shaft.base, pointAt(info.shaft, landing.height))
      : Number.MAX_VALUE;
  };
  return cars.toSorted((a, b) => away(a) - away(b))[0];
}

export interface PlayerRequest {
  readonly id: string;
  readonly player: Player | undefined;
  readonly command: Command;
  readonly entity: Entity | undefined;
  readonly reachMetres: number;
  readonly now: number;
}

/** Life state, bucket and distance. Flags, floor and state are the chart's to check. */
export function checkPlayer({
  id,
  player,
  command,
  entity,
  reachMetres,
  now,
}: PlayerRequest): Refusal | null {
  if (!player) return refuse('not_alive', `The game has not placed player "${id}" in the world.`);
  if (!player.alive) return refuse('not_alive');
  if (entity?.info.bucket !== player.bucket) return unknownEntity(command);
  const lift = entity.kind === 'lift' ? entity : entity.carrier;
  if (!lift) {
    return entity.kind === 'compartment' && entity.driver === id
      ? null
      : refuse('forbidden', 'Only its driver may toggle this box.');
  }
  if (buttonDistance(player, lift, command, now) > reachMetres) return refuse('too_far');
  const refusal = entity === lift ? null : switchRefusal(lift.status, true);
  return refusal && refuse(refusal);
}
