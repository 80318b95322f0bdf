import type { RiderNews } from '../../../../machines/rider/messages';
import type { Sample } from '../../../../machines/rider/track';
import { distance, type Vec3 } from '../../../../machines/math';
import type { Arena } from './arena';
import type { Rider } from './rider';

const SIGHT_METRES = 120;
const MAX_OTHERS = 32;

type Other = RiderNews['others'][number];

/** Every rider near it is told the same, so it is put together once for each sample and state of life. */
const described = new WeakMap<Rider, { sample: Sample; revision: number; other: Other }>();

function describe(rider: Rider): Other | [] {
  const [sample, { revision }, known] = [rider.track.latest, rider.life.status, described.get(rider)];
  if (!sample) return [];
  if (known?.sample === sample && known.revision === revision) return known.other;
  const other = { ...rider.vitals, stance: sample.stance, origin: sample.origin };
  described.set(rider, { sample, revision, other });
  return other;
}

/** What one rider is told: itself in full, and the nearest others, weapons and effects. */
export function updateFor(rider: Rider, { riders, combat }: Arena, at: number): RiderNews {
  const away = (position: Vec3): number => distance(rider.position, position);
  const nearest = [...riders]
    .map((other) => ({ other, metres: away(other.position) }))
    .filter(({ other, metres }) => other !== rider && metres <= SIGHT_METRES)
    .sort((a, b) => a.metres - b.metres)
    .slice(0, MAX_OTHERS);
  const { vitals } = rider;
  const nearWeapon = vitals.alive && !vitals.armed ? (combat?.weapons.overlappedBy(rider, at) ?? null) : null;
  return {
    at,
    self: { ...vitals, body: rider.body, acknowledged: rider.inputs.acknowledged, nearWeapon },
    others: nearest.flatMap(({ other }) => describe(other)),
    weapons: combat?.weapons.near(rider.position, SIGHT_METRES, at) ?? [],
    effects:
      combat?.effects.filter(
        (effect) => away(effect.type === 'shot' ? effect.origin : effect.position) <= SIGHT_METRES,
      ) ?? [],
  };
}
