import { firstSolid } from '../../../../machines/rider/combat/shots';
import { DEFAULT_KIND_NAME, WEAPON } from '../../../../machines/rider/combat/weapon';
import type { RiderNews } from '../../../../machines/rider/messages';
import { worldPosition, type Scene } from '../../../../machines/rider/space/scene';
import { add, distance, type Vec3 } from '../../../../machines/math';
import type { Rider } from './rider';
import type { WeaponPlace } from './settings';

type Lying = RiderNews['weapons'][number];

/** A rider reaches for a weapon at this height, clear of the floor and its sills. */
const HAND: Vec3 = [0, 0, 0.5];

/** The weapons of one bucket. One that is dropped in a cabin lies in that cabin's frame. */
export class Weapons {
  private readonly homes = new Map<string, Lying>();
  private readonly lying = new Map<string, Lying>();

  constructor(
    places: readonly WeaponPlace[],
    private readonly scene: Scene,
  ) {
    for (const [index, { position, kind }] of places.entries()) {
      const weapon = { id: `weapon-${index + 1}`, lift: null, position, kind };
      this.homes.set(weapon.id, weapon);
      this.lying.set(weapon.id, weapon);
    }
  }

  /** Nearest first. */
  near(position: Vec3, metres: number, at: number): Lying[] {
    return [...this.lying.values()]
      .map((weapon) => ({ weapon, away: distance(this.placeOf(weapon, at), position) }))
      .filter(({ away }) => away <= metres)
      .sort((a, b) => a.away - b.away)
      .map(({ weapon }) => weapon);
  }

  overlappedBy(rider: Rider, at: number): string | null {
    const feet = worldPosition(this.scene, rider.body, at) ?? rider.position;
    const isInReach = (weapon: Lying): boolean =>
      firstSolid(this.scene, add(feet, HAND), add(this.placeOf(weapon, at), HAND), at, at) > 1;
    return this.near(feet, WEAPON.pickUpMetres, at).find(isInReach)?.id ?? null;
  }

  kindOf(id: string): string {
    return this.homes.get(id)?.kind ?? DEFAULT_KIND_NAME;
  }

  take(id: string): void {
    this.lying.delete(id);
  }

  /** In mid-air there may be no floor to land on, so from there it goes back to where it began. */
  drop(id: string, { body: { lift, position, grounded } }: Rider): void {
    if (lift === null && !grounded) this.sendHome(id);
    else
      this.lying.set(id, {
        id,
        lift,
        kind: this.kindOf(id),
        position: lift === null ? position : [position[0], position[1], 0],
      });
  }

  sendHome(id: string): void {
    const home = this.homes.get(id);
    if (home) this.lying.set(id, home);
  }

  private placeOf(weapon: Lying, at: number): Vec3 {
    const position = worldPosition(this.scene, weapon, at);
    if (!position) this.sendHome(weapon.id);
    return position ?? [Infinity, 0, 0];
  }
}
