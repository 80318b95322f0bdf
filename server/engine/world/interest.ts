import type { Identity } from '../../../machines/protocol/identity';
import type { Subscription } from '../../../machines/protocol/messages';
import type { Entity } from './entity';
import type { World } from './world';

/** What a player should have, given what it has now. The gap between the two radii stops churn at the edge. */
function nearPlayer(
  { players, entities: { ground }, limits }: World,
  id: string,
  current: Iterable<Entity>,
): Set<Entity> {
  const player = players.get(id);
  if (!player) return new Set();
  const { bucket, position } = player;
  const wanted = ground.near(bucket, position, limits.streamInMetres);
  for (const entity of current) {
    if (!wanted.has(entity) && ground.distance(entity, bucket, position) <= limits.streamOutMetres)
      wanted.add(entity);
  }
  return wanted;
}

function subscribed(world: World, { buckets, lifts }: Subscription): Set<Entity> {
  if (!buckets && !lifts) return new Set(world.entities.all());
  const wanted = new Set<Entity>();
  for (const id of lifts ?? []) {
    const lift = world.lifts.get(id);
    if (lift) for (const entity of [lift, ...world.entities.boxesOf(lift)]) wanted.add(entity);
  }
  for (const bucket of new Set(buckets))
    for (const entity of world.entities.ground.inBucket(bucket)) wanted.add(entity);
  return wanted;
}

/** A player sees what is near it. Anyone else sees what they subscribe to, which by default is everything. */
export const interestOf = (
  world: World,
  { id, role }: Identity,
  subscription: Subscription = {},
  current: Iterable<Entity> = [],
): Set<Entity> => (role === 'player' ? nearPlayer(world, id, current) : subscribed(world, subscription));
