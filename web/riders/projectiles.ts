import { add, lerp, subtract, type Vec3 } from '../../machines/math';
import type { HitClaim } from '../../machines/rider/combat/hits';
import { blockedAt, nearestPass } from '../../machines/rider/combat/shots';
import { projectileAt, WEAPON, type Shot } from '../../machines/rider/combat/weapon';
import type { Effect, RiderNews } from '../../machines/rider/messages';
import { worldPosition, type Scene } from '../../machines/rider/space/scene';
import type { Projectile, RideFrame } from './api';
import type { Seen } from './others';

interface Flying {
  readonly by: string;
  readonly shot: Shot;
  /** Set for this client's own shots, which are the only ones that it may claim. */
  readonly number: number | null;
  flownMs: number;
}

/** A longer stretch is cut up, because a cabin does not move evenly over it. */
const SLICE_MS = 20;

/** An effect is reported late, so it is shown now, at the same place in whichever cabin it happened in. */
export function broughtForward(
  effect: Effect,
  { self, others }: RiderNews,
  scene: Scene,
  now: number,
): Effect {
  const id = effect.type === 'shot' ? effect.by : effect.target;
  const lift =
    id === self.id ? self.body.lift : (others.find((other) => other.id === id)?.stance.lift ?? null);
  const [then, since] = [effect.at, now].map((at) => worldPosition(scene, { lift, position: [0, 0, 0] }, at));
  const carried = (point: Vec3): Vec3 => (then && since ? add(point, subtract(since, then)) : point);
  return effect.type === 'shot'
    ? { ...effect, at: now, origin: carried(effect.origin) }
    : { ...effect, at: now, position: carried(effect.position) };
}

/** Projectiles in flight. The shooter's client finds its own hits, against what it draws. */
export class Projectiles {
  private flying: Flying[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly claim: (claim: HitClaim) => void,
  ) {}

  add(by: string, shot: Shot, number: number | null): void {
    this.flying.push({ by, shot, number, flownMs: 0 });
  }

  advance(at: number, others: readonly Seen[]): { projectiles: Projectile[]; impacts: RideFrame['effects'] } {
    const impacts: RideFrame['effects'][number][] = [];
    this.flying = this.flying.filter((one) => {
      const untilMs = Math.min(WEAPON.maxFlightMs, at - one.shot.at);
      const endedMs = this.fly(one, untilMs, others);
      if (endedMs !== null)
        impacts.push({ type: 'impact', by: one.by, position: projectileAt(one.shot, endedMs) });
      return endedMs === null && untilMs < WEAPON.maxFlightMs;
    });
    const projectiles = this.flying.map(({ by, shot, flownMs }) => ({
      by,
      position: projectileAt(shot, flownMs),
      velocity: shot.velocity,
    }));
    return { projectiles, impacts };
  }

  /** Returns the flight time at which it struck something, or null. */
  private fly(one: Flying, untilMs: number, others: readonly Seen[]): number | null {
    while (one.flownMs < untilMs) {
      const [fromMs, endMs] = [one.flownMs, Math.min(untilMs, one.flownMs + SLICE_MS)];
      const wallMs = blockedAt(this.scene, one.shot, fromMs, endMs);
      const targets = others.filter(({ shown }) => shown.alive && shown.id !== one.by);
      const [hit] = targets
        .flatMap((target) => this.pass(one.shot, target, fromMs, wallMs ?? endMs))
        .sort((a, b) => a.flightMs - b.flightMs);
      if (hit && one.number !== null) this.claim({ ...hit, shot: one.number });
      if (hit || wallMs !== null) return hit?.flightMs ?? wallMs;
      one.flownMs = endMs;
    }
    return null;
  }

  private pass(shot: Shot, { shown, sample }: Seen, fromMs: number, toMs: number): Omit<HitClaim, 'shot'>[] {
    const [from, to] = [fromMs, toMs].map((ms) =>
      subtract(
        projectileAt(shot, ms),
        worldPosition(this.scene, sample.stance, shot.at + ms) ?? shown.position,
      ),
    );
    if (!from || !to) return [];
    const { share, gap } = nearestPass(from, to, sample.stance);
    return gap <= 0 ? [{ target: shown.id, flightMs: lerp(fromMs, toMs, share), seenAt: sample.at }] : [];
  }
}
