import { stanceOf, type Body } from '../../machines/rider/body';
import { fire } from '../../machines/rider/combat/shots';
import {
  crosshairSpread,
  muzzleOf,
  stepsBetweenShots,
  WEAPON,
  type Shot,
  type WeaponKind,
} from '../../machines/rider/combat/weapon';
import { kindOf, type Figures } from '../../machines/rider/figures';
import { aimDirection, type Controls, type RiderInput } from '../../machines/rider/input';
import { MAX_INPUTS, type RiderNews } from '../../machines/rider/messages';
import { Prediction } from '../../machines/rider/prediction';
import { worldPosition, type Scene } from '../../machines/rider/space/scene';
import { between, type Sample } from '../../machines/rider/track';
import { STEP_MS } from '../../machines/rider/tuning';
import { distance, dot, magnitude, normalise, subtract, type Vec3 } from '../../machines/math';
import type { RideControls, ShownRider } from './api';
import { scatter } from './controls';
import { Figure } from './figure';

/** After a longer stall, the server has already stepped without us. */
const MAX_CATCH_UP_MS = (MAX_INPUTS / 2) * STEP_MS;

/** The player's own rider: predicted at the fixed step, and drawn between the last two. */
export class OwnRider {
  readonly prediction: Prediction;
  private readonly figure = new Figure();
  private steppedAt: number;
  private count = 0;
  private lastShot = { number: -Infinity, at: -Infinity };
  /** A key that went down and up between two steps still counts. */
  private tapped = 0;

  constructor(
    public self: RiderNews['self'],
    private readonly scene: Scene,
    private readonly figures: Figures,
    private readonly random: () => number,
    now: number,
  ) {
    this.prediction = new Prediction(self.body, scene);
    this.steppedAt = now;
  }

  get weaponKind(): WeaponKind {
    return kindOf(this.figures, this.self.weapon);
  }

  spreadAt(at: number): number {
    return crosshairSpread(
      this.prediction.body,
      Math.max(0, at - this.lastShot.at),
      this.weaponKind,
      this.scene.movement,
    );
  }

  /** Returns the size of the correction, in metres. */
  take(self: RiderNews['self']): number {
    const wasPlaced = self.life !== this.self.life || !self.alive;
    this.self = self;
    if (!self.alive) this.prediction.reset(self.body);
    const correction = this.prediction.reconcile(self.acknowledged, self.body);
    if (wasPlaced) return 0;
    this.figure.absorb(correction);
    return magnitude(correction);
  }

  advance(
    controls: Controls,
    trigger: RideControls['fire'],
    at: number,
    onShot: (shot: Shot, number: number) => void,
  ): RiderInput[] {
    if (!Number.isFinite(at)) throw new RangeError(`The frame's time is ${at}, not a finite number.`);
    const inputs: RiderInput[] = [];
    this.tapped |= controls.flags;
    // The upper bound is for an estimate of server time that has jumped back.
    this.steppedAt = Math.min(at, Math.max(this.steppedAt, at - MAX_CATCH_UP_MS));
    while (this.steppedAt + STEP_MS <= at) {
      this.steppedAt += STEP_MS;
      const move = {
        ...controls,
        flags: controls.flags | this.tapped,
        number: ++this.count,
        at: Math.max(this.steppedAt, this.prediction.body.at),
      };
      this.tapped = 0;
      if (this.self.alive) this.prediction.step(move);
      const direction = trigger ? this.shotDirection(trigger) : undefined;
      const shot = direction && fire(this.prediction.body, direction, this.scene, this.weaponKind);
      if (shot) {
        this.lastShot = { number: move.number, at: move.at };
        onShot(shot, move.number);
      }
      inputs.push(shot ? { ...move, shot: direction } : move);
    }
    return inputs;
  }

  show(at: number, originOf: (lift: string | null) => Vec3 | undefined): ShownRider {
    const { previous, body } = this.prediction;
    const sample = between(
      this.sampleOf(previous, this.steppedAt),
      this.sampleOf(body, this.steppedAt + STEP_MS),
      Math.min(at, this.steppedAt + STEP_MS),
    );
    const { id, life, health, alive, armed, weapon } = this.self;
    const position = this.figure.place(sample, originOf(sample.stance.lift) ?? sample.origin, at);
    return {
      ...sample.stance,
      id,
      life,
      health,
      alive,
      armed,
      ...(weapon !== undefined && { weapon }),
      position,
    };
  }

  private sampleOf(body: Body, at: number): Sample {
    const origin = subtract(worldPosition(this.scene, body, body.at) ?? body.position, body.position);
    return { at, stance: stanceOf(body), origin, life: this.self.life };
  }

  private shotDirection(trigger: true | Vec3): Vec3 | undefined {
    const { body } = this.prediction;
    if (!this.self.armed || this.count - this.lastShot.number < stepsBetweenShots(this.weaponKind))
      return undefined;
    const aim = aimDirection(body);
    const muzzle = muzzleOf(body, worldPosition(this.scene, body, body.at) ?? body.position);
    const towards =
      trigger !== true && distance(trigger, muzzle) > 0.01 ? normalise(subtract(trigger, muzzle)) : aim;
    // A point beside or behind the muzzle is one that only the camera can see.
    const direction = dot(towards, aim) > Math.cos(WEAPON.maxAimError * 0.8) ? towards : aim;
    return scatter(direction, this.spreadAt(body.at), this.random);
  }
}
