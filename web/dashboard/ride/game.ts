import type { Result } from '../../../machines/protocol/result';
import { add, scale } from '../../../machines/math';
import type { SoundScene } from '../../audio';
import type { Client } from '../../client/api';
import type { ClientLift } from '../../client/clientLift';
import { carsOf, directionsFrom } from '../building/elevation/hallCalls';
import type { Ride, RideFrame } from '../../riders/api';
import { ShoulderCamera, type Viewpoint } from './camera';
import { FloorChoice } from './floorChoice';
import { crosshairRadius, hitWords, panelOf, whereabouts, type Hud, type Notice } from './hud';
import { PlayerInput } from './input';
import { landingAt, reachesButton, type Landing } from './landing';
import { Neighbours, type NearLift } from './neighbours';
import type { Stage } from './scene/stage';

const NOTICE_MS = 5000;
const MAX_NOTICES = 4;
const HURT_MS = 250;
const AIM_METRES = 90;
const MAX_FRAME_S = 0.25;

interface Action {
  readonly prompt: string;
  readonly run: () => void;
  /** On the second key. */
  readonly other?: Action | undefined;
}

/** One player's game: it reads the controls, advances the ride, draws it and writes the HUD's text. */
export class Game {
  heard: SoundScene = {};
  readonly input: PlayerInput;
  private readonly camera: ShoulderCamera;
  private readonly neighbours: Neighbours;
  private readonly choice = new FloorChoice();
  private notices: (Notice & { readonly until: number })[] = [];
  private noticeCount = 0;
  private hurtUntil = 0;
  private wasEliminated = false;
  private life: number | undefined;
  private lastAt: number | undefined;
  private cabin: ClientLift | undefined;
  private actions = new Map<string, Action>();
  private aim: ReturnType<Ride['pick']> | undefined;

  constructor(
    private readonly client: Client,
    private readonly ride: Ride,
    private readonly stage: Stage,
    private readonly page: { surface: HTMLElement; signal: AbortSignal; onRefusal: () => void },
  ) {
    this.input = new PlayerInput(page.surface, (code) => this.onKey(code), page.signal);
    this.camera = new ShoulderCamera(ride);
    this.neighbours = new Neighbours(client);
  }

  frame(): Hud {
    const at = this.client.now();
    const elapsedS = Math.min(MAX_FRAME_S, Math.max(0, at - (this.lastAt ?? at)) / 1000);
    this.lastAt = at;
    const controls = this.input.read(elapsedS);
    const frame = this.ride.update({ ...controls, fire: controls.fire && (this.aim?.point ?? true) }, at);
    const { me } = frame;
    const near = this.neighbours.around(me.position, at);
    const landing = landingAt(near.lifts, me.position);
    if (me.alive && me.life !== this.life) {
      if (this.life !== undefined) this.tell(this.wasEliminated ? 'You respawned' : 'You were moved');
      this.life = me.life;
      const yaw = landing ? Math.atan2(-landing.face.outY, -landing.face.outX) : me.yaw;
      Object.assign(this.input.look, { yaw, pitch: 0 });
    }
    this.wasEliminated = me.health === 0;
    const viewpoint = this.camera.follow(me, this.input.look, elapsedS);
    this.aim = me.armed ? this.aimFrom(viewpoint) : undefined;
    this.cabin = near.lifts.find(({ lift }) => lift.id === me.lift)?.lift;
    this.actions = new Map(me.alive ? this.actionsByKey(frame, landing, near.lifts) : []);
    this.pressChosenFloor(at);
    this.noteHits(frame);
    this.stage.draw(frame, near, viewpoint, elapsedS);
    this.heard = {
      lifts: near.lifts.map(({ lift }) => lift),
      compartments: near.boxes,
      listener: { position: add(me.position, [0, 0, 1.6]), forward: viewpoint.forward },
    };
    return {
      ...whereabouts(this.cabin, landing),
      prompts: [...this.actions].map(([key, { prompt }]) => ({ key, prompt })),
      panel: this.cabin ? panelOf(this.cabin, this.choice.floor) : [],
      notices: this.notices.filter(({ until }) => until > at),
      riders: frame.others.length + 1,
      health: this.ride.combat ? me.health : null,
      isAlive: me.alive,
      isHurt: at < this.hurtUntil,
      crosshair: this.aim ? { radius: crosshairRadius(frame), isOnTarget: this.aim.rider !== null } : null,
    };
  }

  /** From beside the rider, so that nobody behind its back is aimed at. */
  private aimFrom({ position, forward, backMetres }: Viewpoint): ReturnType<Ride['pick']> {
    return this.ride.pick(add(position, scale(forward, backMetres)), forward, AIM_METRES);
  }

  /** E is the lift's wherever one is in reach, so a weapon beside it is picked up with G. */
  private actionsByKey(
    { nearWeapon, me }: RideFrame,
    landing: Landing | undefined,
    near: readonly NearLift[],
  ): [key: string, Action][] {
    const first = this.liftAction(landing, near);
    const actions: [string, Action][] = first ? [['E', first]] : [];
    if (first?.other) actions.push(['R', first.other]);
    if (nearWeapon !== null && !me.armed)
      actions.push([first ? 'G' : 'E', { prompt: 'Pick up the weapon', run: () => this.pickUp() }]);
    return actions;
  }

  private pickUp(): void {
    this.attempt('pick it up', this.ride.equip());
  }

  private liftAction(landing: Landing | undefined, near: readonly NearLift[]): Action | undefined {
    const { cabin, ride } = this;
    if (cabin)
      return {
        prompt: 'Choose a floor, or type its number',
        run: () => this.choice.step(cabin, this.client.now()),
        other:
          cabin.state === 'open'
            ? {
                prompt: 'Close the doors',
                run: () => this.attempt('close the doors', ride.closeDoors(cabin.id)),
              }
            : undefined,
      };
    if (!reachesButton(landing)) return undefined;
    const { lift, floor } = landing;
    const { bank } = lift;
    if (bank !== null) {
      const cars = carsOf(
        near.map((one) => one.lift),
        lift,
      );
      const [first, other] = directionsFrom(cars, floor.floor).map((direction) => ({
        prompt: `Call ${bank} ${direction}`,
        run: () => this.attempt(`call ${bank} ${direction}`, ride.pressHall(bank, floor.floor, direction)),
      }));
      return first && { ...first, other };
    }
    return {
      prompt: `Call lift ${lift.id}`,
      run: () => this.attempt(`call lift ${lift.id}`, ride.press(lift.id, floor.floor, 'call')),
    };
  }

  private onKey(code: string): void {
    const character = /^(Minus|NumpadSubtract)$/.test(code) ? '-' : /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
    if (code === 'KeyG' && this.ride.combat) this.pickUp();
    else if (code.startsWith('Key')) this.actions.get(code.slice('Key'.length))?.run();
    else if (character && this.cabin) this.choice.type(character, this.cabin, this.client.now());
  }

  private pressChosenFloor(at: number): void {
    const floor = this.choice.takeSettled(at);
    if (!this.cabin) this.choice.clear();
    else if (floor !== null) this.pressFloor(floor);
  }

  pressFloor(floor: number): void {
    if (this.cabin) this.attempt(`go to floor ${floor}`, this.ride.press(this.cabin.id, floor, 'goto'));
  }

  private noteHits({ effects, me, at }: RideFrame): void {
    for (const effect of effects) {
      if (effect.type !== 'hit') continue;
      const words = hitWords(effect, me.id);
      if (words) this.tell(words, effect.target === me.id);
      if (effect.target === me.id) this.hurtUntil = at + HURT_MS;
    }
  }

  private attempt(what: string, answer: Promise<Result>): void {
    void answer.then((result) => {
      if (result.ok) return;
      this.tell(`Could not ${what}. ${result.message}`, true);
      this.page.onRefusal();
    });
  }

  private tell(text: string, isBad = false): void {
    const notice = { key: this.noticeCount++, text, isBad, until: this.client.now() + NOTICE_MS };
    this.notices = [...this.notices.filter((old) => old.text !== text), notice].slice(-MAX_NOTICES);
  }
}
