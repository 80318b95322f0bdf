import { may, type Identity } from '../../../machines/protocol/identity';
import { liftSnapshot } from '../../../machines/protocol/lift';
import type { ConsoleOutput } from '../../../machines/protocol/reports';
import type { Entity } from '../world/entity';
import { interestOf } from '../world/interest';
import type { World } from '../world/world';

/** A player sees what is near. A grant widens that to its own bucket, and never further. */
function listable(world: World, identity: Identity): Entity[] {
  if (identity.role !== 'player' || !may(identity, 'elevator.list')) return [...interestOf(world, identity)];
  const bucket = world.players.get(identity.id)?.bucket;
  return world.entities.all().filter(({ info }) => info.bucket === bucket);
}

export function listLifts(
  world: World,
  identity: Identity,
  bucket: number | undefined,
  now: number,
): ConsoleOutput {
  const rows = listable(world, identity)
    .filter((entity) => entity.kind === 'lift')
    .filter(({ info }) => bucket === undefined || info.bucket === bucket)
    .map(({ info, status }) => liftSnapshot(info, status, now))
    .map(({ flags, ...lift }) => [
      lift.id,
      lift.bucket,
      lift.state,
      lift.activeFloor,
      lift.targetFloor,
      lift.floorCount,
      flags.powered,
      flags.locked,
      lift.owner,
      lift.engineEntity,
      lift.service,
    ]);
  return listingOf(rows);
}

export function listingOf(rows: NonNullable<ConsoleOutput['table']>['rows']): ConsoleOutput {
  const columns = [
    'id',
    'bucket',
    'state',
    'floor',
    'target',
    'floors',
    'powered',
    'locked',
    'owner',
    'entity',
    'service',
  ];
  return { lines: rows.length === 0 ? ['No lifts.'] : [], table: { columns, rows } };
}
