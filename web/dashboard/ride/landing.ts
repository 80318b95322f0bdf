import type { Floor } from '../../../machines/lift/shaft';
import { structureOf, type Face } from '../../../machines/rider/space/structure';
import type { Vec3 } from '../../../machines/math';
import type { ClientLift } from '../../client/clientLift';
import type { NearLift } from './neighbours';

const ON_LANDING_METRES = 4.5;
const BUTTON_REACH_METRES = 2;

export interface Landing {
  readonly lift: ClientLift;
  readonly floor: Floor;
  readonly face: Face;
  /** From the middle of its threshold. */
  readonly metres: number;
}

/** The nearest landing door that the rider stands in front of. */
export function landingAt(lifts: readonly NearLift[], [x, y, z]: Vec3): Landing | undefined {
  const landings = lifts.flatMap(({ info, lift }) =>
    structureOf(info)
      .stations.filter(({ origin }) => z - origin[2] > -0.5 && z - origin[2] < 1.2)
      .flatMap(({ origin, floor, doorways }) =>
        doorways.flatMap((face) => {
          const [offX, offY] = [
            x - origin[0] - face.outX * face.reach,
            y - origin[1] - face.outY * face.reach,
          ];
          const metres = Math.hypot(offX, offY);
          return offX * face.outX + offY * face.outY > -0.4 && metres < ON_LANDING_METRES
            ? [{ lift, floor, face, metres }]
            : [];
        }),
      ),
  );
  return landings.sort((a, b) => a.metres - b.metres)[0];
}

export const reachesButton = (landing: Landing | undefined): landing is Landing =>
  landing !== undefined && landing.metres < BUTTON_REACH_METRES;
