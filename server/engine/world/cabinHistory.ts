import { cabinsFrom, type Cabins } from '../../../machines/rider/cabins';
import { LiftHistory } from '../../../machines/rider/space/liftHistory';
import { cabinOrigin, cabinVelocity } from '../../../machines/rider/space/scene';
import type { Shown, ShownWorld } from './view';

const histories = new WeakMap<ShownWorld, LiftHistory>();

/** A world's lifts as they recently were. Nothing is recorded until someone first asks. */
export function historyOf(world: ShownWorld): LiftHistory {
  const existing = histories.get(world);
  if (existing) return existing;
  const history = new LiftHistory();
  histories.set(world, history);
  const record = (entity: Shown, at = -Infinity): void => {
    if (entity.kind === 'lift') history.record({ info: entity.info, status: entity.status }, at);
  };
  for (const lift of world.lifts.values()) record(lift);
  world.events.on('added', (entity) => record(entity));
  world.events.on('changed', record);
  world.events.on('removed', ({ kind, info }) => {
    if (kind === 'lift') history.forget(info.id);
  });
  return history;
}

export function cabinsOf(world: ShownWorld, now: () => number): Cabins {
  const history = historyOf(world);
  return cabinsFrom(
    now,
    (id, at) => {
      now();
      return history.at(id, at);
    },
    (lift, at) => ({
      position: cabinOrigin(lift, at),
      velocity: cabinVelocity(lift, at),
      yaw: lift.info.cabin.yaw,
    }),
  );
}
