import { lerp } from '../../scalar';
import { subtract } from '../../vector';
import { HISTORY_MS } from '../space/liftHistory';
import { worldPosition, type Scene } from '../space/scene';
import type { Sample } from '../track';
import { blockedAt, nearestPass } from './shots';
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
  const [fromMs, toMs] = [Math.max(0, flightMs - WINDOW_MS), flightMs + WINDOW_MS];
  const [fromFeet, toFeet] = [fromMs, toMs].map((ms) => worldPosition(scene, target.stance, shot.at + ms));
  if (!fromFeet || !toFeet) return "The target's lift has gone.";
  const { share, gap } = nearestPass(
    subtract(projectileAt(shot, fromMs), fromFeet),
    subtract(projectileAt(shot, toMs), toFeet),
    target.stance,
  );
  if (gap > marginMetres) return 'The projectile missed.';
  return blockedAt(scene, shot, 0, lerp(fromMs, toMs, share)) === null
    ? null
    : 'Something solid was in the way.';
}
