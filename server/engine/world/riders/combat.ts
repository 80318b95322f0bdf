import { OK, refuse, type Result } from '../../../../machines/protocol/result';
import { faultOfHit, type HitClaim } from '../../../../machines/rider/combat/hits';
import { fire } from '../../../../machines/rider/combat/shots';
import { projectileAt, stepsBetweenShots, WEAPON, type Shot } from '../../../../machines/rider/combat/weapon';
import { kindOf } from '../../../../machines/rider/figures';
import type { RiderInput } from '../../../../machines/rider/input';
import type { Effect } from '../../../../machines/rider/messages';
import { HISTORY_MS } from '../../../../machines/rider/space/liftHistory';
import type { Scene } from '../../../../machines/rider/space/scene';
import { scaledDamage } from './hooks';
import type { Blow } from './notices';
import { Weapons } from './weapons';
import type { Rider } from './rider';
import type { RiderSettings, WeaponPlace } from './settings';

const MAX_WAITING_CLAIMS = 16;

interface Shooter {
  /** The shots that have not hit anything, by the number of the input that fired them. */
  readonly shots: Map<number, Shot & { readonly life: number; readonly weapon: string }>;
  claims: { readonly claim: HitClaim; readonly answer: (result: Result) => void }[];
}

export interface Targets {
  named(id: string): Rider | undefined;
  hurt(rider: Rider, blow: Blow, now: number): Result;
}

/** Weapons, shots and hits in one bucket. */
export class Combat {
  readonly weapons: Weapons;
  /** Since the last update went out. */
  readonly effects: Effect[] = [];
  private readonly shooters = new Map<Rider, Shooter>();

  constructor(
    private readonly scene: Scene,
    weaponPlaces: readonly WeaponPlace[],
    private readonly settings: RiderSettings,
    private readonly targets: Targets,
  ) {
    this.weapons = new Weapons(weaponPlaces, scene);
  }

  equip(rider: Rider, at: number): Result {
    const weapon = this.weapons.overlappedBy(rider, at);
    if (weapon === null)
      return rider.life.status.alive ? refuse('too_far', 'There is no weapon here.') : refuse('not_alive');
    const { refused } = rider.life.send({ type: 'EQUIP', weapon, at });
    if (refused) return refused.reason === 'busy' ? refuse('busy', 'You already hold a weapon.') : refused;
    this.weapons.take(weapon);
    rider.weaponKind = this.weapons.kindOf(weapon);
    return OK;
  }

  /** The origin and the rate are the server's own, so a client cannot make either up. */
  fire(rider: Rider, { number, shot: direction }: RiderInput): void {
    const kind = kindOf(this.settings, rider.weaponKind);
    if (
      !direction ||
      rider.life.status.weapon === null ||
      rider.stepsRun - rider.lastShotStep < stepsBetweenShots(kind)
    )
      return;
    const shot = fire(rider.body, direction, this.scene, kind);
    if (!shot) return;
    const shooter = this.shooterOf(rider);
    for (const [old, { at }] of shooter.shots)
      if (at < shot.at - WEAPON.maxFlightMs - HISTORY_MS) shooter.shots.delete(old);
    rider.lastShotStep = rider.stepsRun;
    shooter.shots.set(number, { ...shot, life: rider.placements, weapon: rider.weaponKind });
    this.effects.push({ type: 'shot', by: rider.id, ...shot });
  }

  claim(rider: Rider, claim: HitClaim, answer: (result: Result) => void): void {
    const { claims } = this.shooterOf(rider);
    if (claims.length === MAX_WAITING_CLAIMS) answer(refuse('rate_limited'));
    else claims.push({ claim, answer });
  }

  /** A claim waits while the input that fired its shot is still queued. */
  settleClaims(now: number): void {
    for (const [rider, shooter] of this.shooters) {
      for (const waiting of shooter.claims.splice(0)) {
        if (rider.inputs.has(waiting.claim.shot)) shooter.claims.push(waiting);
        else waiting.answer(this.judge(rider, shooter, waiting.claim, now));
      }
    }
  }

  forget(rider: Rider): void {
    for (const { answer } of this.shooters.get(rider)?.claims ?? [])
      answer(refuse('not_alive', 'The rider has left.'));
    this.shooters.delete(rider);
  }

  private shooterOf(rider: Rider): Shooter {
    const shooter = this.shooters.get(rider) ?? { shots: new Map(), claims: [] };
    this.shooters.set(rider, shooter);
    return shooter;
  }

  private harm(victim: Rider, by: string, weapon: string, now: number): Result {
    const full = kindOf(this.settings, weapon).damage;
    const damage = scaledDamage(this.settings, { rider: victim.state, by, weapon, damage: full });
    if (damage === 0) return refuse('forbidden', 'The game does not count that hit.');
    return this.targets.hurt(victim, { by, weapon, damage }, now);
  }

  private judge(rider: Rider, { shots }: Shooter, claim: HitClaim, now: number): Result {
    const shot = shots.get(claim.shot);
    if (!shot) return refuse('invalid', 'There is no such shot, or it has already been claimed.');
    // One claim a shot, right or wrong, so that nobody can search for a time that fits.
    shots.delete(claim.shot);
    if (!rider.life.status.alive || shot.life !== rider.placements)
      return refuse('not_alive', 'A shot ends with the life that fired it.');
    const victim = this.targets.named(claim.target);
    const target = victim?.track.at(claim.seenAt);
    if (!victim || !target || victim === rider || victim.bucket !== rider.bucket)
      return refuse('invalid', 'There is no such target.');
    if (!victim.life.status.alive || target.life !== victim.placements)
      return refuse('not_alive', 'The target was already out of the game.');
    const fault = faultOfHit(claim, {
      scene: this.scene,
      shot,
      target,
      marginMetres: this.settings.hitMarginMetres,
      now,
    });
    if (fault) return refuse('invalid', fault);
    const harmed = this.harm(victim, rider.id, shot.weapon, now);
    if (!harmed.ok) return harmed;
    const position = projectileAt(shot, claim.flightMs);
    this.effects.push({
      type: 'hit',
      by: rider.id,
      at: shot.at + claim.flightMs,
      target: victim.id,
      position,
      fatal: !victim.vitals.alive,
    });
    return OK;
  }
}
