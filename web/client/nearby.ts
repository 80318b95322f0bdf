import { canonicalEntity } from '../../machines/building/entityHex';
import type { Vec3 } from '../../machines/math';
import type { ClientLift } from './clientLift';
import type { NearbyLift, Projection } from './projection';

const DEFAULT_RADIUS_METRES = 100;

/** The streamed lifts, and those that only the game knows, nearest first. */
export function nearbyLifts(
  streamed: readonly ClientLift[],
  game: Projection<unknown> | null,
  radius = DEFAULT_RADIUS_METRES,
): NearbyLift[] {
  if (!(radius >= 0)) throw new RangeError(`The radius must be 0 metres or more, not ${radius}.`);
  const viewpoint = game?.viewpoint?.();
  const here = viewpoint?.bucket;
  const isHere = ({ bucket = here }: { bucket?: number | undefined }): boolean =>
    here === undefined || bucket === here;
  const distanceTo = ([x, y]: Vec3): number | null =>
    viewpoint ? Math.hypot(x - viewpoint.position[0], y - viewpoint.position[1]) : null;

  const found = streamed.filter(isHere).map(({ id, engineEntity, position, applied }): NearbyLift => {
    return { id, engineEntity, position, distance: distanceTo(position), applied, adoption: null };
  });
  const listed = new Set(found.map(({ engineEntity }) => engineEntity));
  for (const reported of game?.discover?.() ?? []) {
    // A number has already lost the low bits, so it names no entity.
    const engineEntity = typeof reported.engineEntity === 'string' && canonicalEntity(reported.engineEntity);
    if (!engineEntity) {
      throw new TypeError(`discover() gave the entity ${reported.engineEntity}. Give 64 bits as hex text.`);
    }
    if (listed.has(engineEntity) || !isHere(reported)) continue;
    listed.add(engineEntity);
    const { position } = reported;
    const adoption = { ...reported, engineEntity, ...(here !== undefined && { bucket: here }) };
    found.push({
      id: null,
      engineEntity,
      position,
      distance: distanceTo(position),
      applied: false,
      adoption,
    });
  }
  return found
    .filter(({ distance }) => (distance ?? 0) <= radius)
    .sort((a, b) => (a.distance ?? 0) - (b.distance ?? 0));
}
