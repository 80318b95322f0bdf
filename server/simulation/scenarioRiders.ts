import * as z from 'zod/mini';
import { label } from '../../machines/building/schema';
import { pointAt } from '../../machines/lift/shaft';
import { liftHeight } from '../../machines/protocol/lift';
import { worldPosition } from '../../machines/rider/space/scene';
import { STEP_MS } from '../../machines/rider/tuning';
import type { Vec3 } from '../../machines/math';
import { Riders } from '../engine/world/riders/riders';
import { DEFAULT_RIDER_SETTINGS } from '../engine/world/riders/settings';
import type { World } from '../engine/world/world';

export const scenarioRiderSchema = z.strictObject({ id: label, in: label });

/** Stands in the middle of that cabin. */
export type ScenarioRider = z.infer<typeof scenarioRiderSchema>;

export interface RiderLine {
  readonly t: number;
  readonly rider: string;
  readonly position: Vec3;
  readonly on: string | null;
  readonly cabinPosition: Vec3 | null;
}

/** A scenario's riders, run by the server's own fixed step. */
export class ScenarioRiders {
  private readonly riders: Riders;
  private ticks = 0;

  constructor(
    private readonly world: World,
    listed: readonly ScenarioRider[],
  ) {
    this.riders = new Riders(world, {
      ...DEFAULT_RIDER_SETTINGS,
      levels: new Map(),
      maxRiders: listed.length,
      random: () => 0,
    });
    for (const { id, in: lift } of listed) {
      world.players.set(id, {
        position: [0, 0, 0],
        bucket: world.lifts.get(lift)?.info.bucket ?? 0,
        alive: true,
      });
      const joined = this.riders.join(id, 0);
      if (joined.ok) this.riders.place(joined.rider, [0, 0, 0], lift, 0);
    }
    this.weigh(0);
  }

  /** They only stand, so their cabins can be told of them without a step. */
  weigh(now: number): void {
    this.riders.sensors.update(this.riders.all.values(), now);
    this.world.advance(now);
  }

  advance(now: number): void {
    while ((this.ticks + 1) * STEP_MS <= now) {
      this.riders.tick(++this.ticks * STEP_MS);
      // With nothing due, riders who only stand stay as they are, however long the gap.
      if (this.world.nextDueAt === null) this.ticks = Math.max(this.ticks, Math.floor(now / STEP_MS) - 1);
    }
    this.world.advance(now);
  }

  sample(t: number): RiderLine[] {
    return [...this.riders.all.values()].map((rider) => {
      const lift = this.world.lifts.get(rider.body.lift ?? '');
      return {
        t,
        rider: rider.id,
        position: worldPosition(this.riders.arenaOf(rider).scene, rider.body, t) ?? rider.position,
        on: lift?.info.id ?? null,
        cabinPosition: lift ? pointAt(lift.info.shaft, liftHeight(lift.info, lift.status, t)) : null,
      };
    });
  }
}
