import { stanceOf } from '../../../../machines/rider/body';
import type { RiderNews } from '../../../../machines/rider/messages';
import { distance, type Vec3 } from '../../../../machines/math';
import type { Arena } from './arena';
import { Crowd, SIGHT_METRES } from './crowd';
import type { Rider } from './rider';

type Other = RiderNews['others'][number];

function describe({ vitals, track }: Rider): Other | undefined {
  const sample = track.latest;
  return sample && Object.assign(vitals, { stance: stanceOf(sample.stance), origin: sample.origin });
}

/**
 * What each rider of an arena is told at this instant: itself in full, and the nearest others, weapons and
 * effects. All who see a rider are given the same object for it.
 */
export function updatesIn({ riders, combat }: Arena, at: number): (rider: Rider) => RiderNews {
  const crowd = new Crowd(riders);
  const described = crowd.riders.map(describe);
  return (rider) => {
    const others: Other[] = [];
    for (const index of crowd.seenBy(rider)) {
      const other = described[index];
      if (other) others.push(other);
    }
    const isInSight = (position: Vec3): boolean => distance(rider.position, position) <= SIGHT_METRES;
    const { vitals, body, inputs } = rider;
    const nearWeapon =
      vitals.alive && !vitals.armed ? (combat?.weapons.overlappedBy(rider, at) ?? null) : null;
    return {
      at,
      self: Object.assign(
        vitals,
        { body, acknowledged: inputs.acknowledged, nearWeapon },
        inputs.stepsASend > 1 && { stepsASend: inputs.stepsASend },
      ),
      others,
      weapons: combat?.weapons.near(rider.position, SIGHT_METRES, at) ?? [],
      effects:
        combat?.effects.filter((effect) =>
          isInSight(effect.type === 'shot' ? effect.origin : effect.position),
        ) ?? [],
    };
  };
}
