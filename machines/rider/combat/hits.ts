import { add, lerp, normalise, scale, subtract } from '../../math';
import { HISTORY_MS } from '../space/liftHistory';
import { worldPosition, type Scene } from '../space/scene';
import type { Sample } from '../track';
import { blockedAt, firstSolid, nearestPass } from './shots';
import { projectileAt, WEAPON, type Shot } from './weapon';

/** What a shooter's client says that it saw. */
export interface HitClaim {
  /** The number of the input that fired. */
  readonly shot: number;
  readonly target: string;
  readonly flightMs: number;
  /** The instant of the target's own track that was drawn. It lags the cabins, which are drawn at the present. */
  readonly seenAt: number;
}

/** How far ahead of the server a client's estimate of its clock may run. */
const CLOCK_SLACK_MS = 50;
/** The path is tested over this much flight either side of the claimed instant. */
const WINDOW_MS = 8;
/** About a millimetre of flight, so that a stopped projectile lies outside what stopped it. */
const SHORT_OF_SOLID_MS = 0.01;
const SOLID = 'Something solid was in the way.';

export interface Rewind {
  readonly scene: Scene;
  readonly shot: Shot;
  /** The target at `seenAt`. */
  readonly target: Sample;
  readonly marginMetres: number;
  readonly now: number;
}

/** Why a claimed hit is impossible, or null if it stands. */
export function faultOfHit(
  { flightMs, seenAt }: HitClaim,
  { scene, shot, target, marginMetres, now }: Rewind,
): string | null {
  const hitAt = shot.at + flightMs;
  if (flightMs > WEAPON.maxFlightMs || hitAt > now + CLOCK_SLACK_MS)
    return 'The projectile cannot have flown that long.';
  if (Math.min(seenAt, hitAt) < now - HISTORY_MS || seenAt > hitAt + CLOCK_SLACK_MS)
    return 'The hit lies outside the history.';
  const stoppedMs = blockedAt(scene, shot, 0, flightMs + WINDOW_MS);
  const fromMs = Math.max(0, flightMs - WINDOW_MS);
  const toMs = stoppedMs === null ? flightMs + WINDOW_MS : stoppedMs - SHORT_OF_SOLID_MS;
  if (toMs < fromMs) return SOLID;
  const [fromFeet, toFeet] = [fromMs, toMs].map((ms) => worldPosition(scene, target.stance, shot.at + ms));
  if (!fromFeet || !toFeet) return "The target's lift has gone.";
  const { share, gap, toAxis } = nearestPass(
    subtract(projectileAt(shot, fromMs), fromFeet),
    subtract(projectileAt(shot, toMs), toFeet),
    target.stance,
  );
  if (gap > marginMetres) return stoppedMs === null ? 'The projectile missed.' : SOLID;
  if (gap <= 0) return null;
  // The margin is wider than a door is thick, so it must not reach through one.
  const passMs = lerp(fromMs, toMs, share);
  const [point, passAt] = [projectileAt(shot, passMs), shot.at + passMs];
  const skin = add(point, scale(normalise(toAxis), gap));
  return firstSolid(scene, point, skin, passAt, passAt) <= 1 ? SOLID : null;
}
