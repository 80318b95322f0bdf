import type { RiderNews } from '../../../machines/rider/messages';
import { distance, type Vec3 } from '../../../machines/vector';
import type { Arena } from './arena';
import type { Rider } from './rider';

const SIGHT_METRES = 120;
const MAX_OTHERS = 32;

/** What one rider is told: itself in full, and the nearest others, weapons and effects. */
export function newsFor(rider: Rider, { riders, combat }: Arena, at: number): RiderNews {
  const away = (position: Vec3): number => distance(rider.position, position);
  const nearest = [...riders]
    .map((other) => ({ other, metres: away(other.position) }))
    .filter(({ other, metres }) => other !== rider && metres <= SIGHT_METRES)
    .sort((a, b) => a.metres - b.metres)
    .slice(0, MAX_OTHERS);
  const { vitals } = rider;
  const nearWeapon = vitals.alive && !vitals.armed ? (combat?.armoury.overlappedBy(rider, at) ?? null) : null;
  return {
    at,
    self: { ...vitals, body: rider.body, acknowledged: rider.inputs.acknowledged, nearWeapon },
    others: nearest.flatMap(({ other }) => {
      const sample = other.track.latest;
      return sample ? [{ ...other.vitals, stance: sample.stance, origin: sample.origin }] : [];
    }),
    weapons: combat?.armoury.near(rider.position, SIGHT_METRES, at) ?? [],
    effects:
      combat?.effects.filter(
        (effect) => away(effect.type === 'shot' ? effect.origin : effect.position) <= SIGHT_METRES,
      ) ?? [],
  };
}
