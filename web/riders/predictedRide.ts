import { checkVector } from '../../machines/errors';
import { createNanoEvents } from 'nanoevents';
import type { Direction } from '../../machines/lift/cabinContext';
import { add, normalise, scale, subtract, type Vec3 } from '../../machines/math';
import { commandSchema, type Command, type PressKind } from '../../machines/protocol/command';
import { readAnswer } from '../../machines/protocol/answer';
import { refuse, type Result } from '../../machines/protocol/result';
import { firstSolid, nearestPass } from '../../machines/rider/combat/shots';
import { DEFAULT_KIND_NAME, easeFieldOfView, WEAPON } from '../../machines/rider/combat/weapon';
import { withDefaults, type Figures } from '../../machines/rider/figures';
import { joinedSchema, type Joined, type RideRequest, type RiderNews } from '../../machines/rider/messages';
import { NEWS_PACKING } from '../../machines/rider/packedNews';
import type { Scene } from '../../machines/rider/space/scene';
import type { Client } from '../client/api';
import { askOnce, extensionOf } from '../client/extension';
import { checkListener } from '../client/misuse';
import type { Ride, RideControls, RideEvents, RideFrame } from './api';
import { toControls } from './controls';
import { followLifts } from './followedLifts';
import { NewsReader } from './newsReader';
import { Others, type Seen } from './others';
import { Outbox } from './outbox';
import { OwnRider } from './ownRider';
import { broughtForward, Projectiles } from './projectiles';

const ask = (client: Client, request: RideRequest, answer: (result: Result) => void): void =>
  askOnce(client, ['ride', request], answer);

export function askToJoin(client: Client, key: string, answer: (result: Result<Joined>) => void): void {
  ask(client, { do: 'join', key }, (result) => answer(readAnswer(joinedSchema, result)));
}

/** A tab that draws nothing must not pile effects up. */
const MAX_WAITING_EFFECTS = 64;
const REJOIN_MS = 1000;

const EVENTS: Record<keyof RideEvents, true> = { corrected: true, hitJudged: true };

export class PredictedRide implements Ride {
  readonly combat: boolean;
  spawns: Ride['spawns'];
  private readonly events = createNanoEvents<RideEvents>();
  private readonly scene: Scene & { level: Ride['level'] };
  private readonly others = new Others();
  private readonly reader = new NewsReader(() => this.askToPack());
  private readonly outbox = new Outbox((request) => extensionOf(this.client).send(['ride', request]));
  private readonly projectiles: Projectiles;
  private readonly stops: (() => void)[];
  private figures: Figures;
  private own: OwnRider;
  private news: RiderNews;
  private effects: RideFrame['effects'][number][] = [];
  private last: { readonly at: number; readonly seen: readonly Seen[]; readonly fieldOfView: number };
  private isJoined = true;
  private canPack: boolean;
  private presses = 0;

  constructor(
    private readonly client: Client,
    { level, combat, spawns, news, movement, weaponKinds, packing }: Joined,
    private readonly key: string,
    private readonly random: () => number,
  ) {
    [this.combat, this.spawns, this.news] = [combat, spawns, news];
    this.canPack = packing === NEWS_PACKING;
    this.figures = withDefaults({ movement, weaponKinds });
    const { history, stop } = followLifts(client, ({ status }) => status.since);
    this.scene = {
      level,
      movement: this.figures.movement,
      liftAt: (id, at) => history.at(id, at),
      liftsNear: () => history.ids(),
    };
    this.own = new OwnRider(news.self, this.scene, this.figures, random, client.now());
    this.projectiles = new Projectiles(this.scene, (claim) =>
      ask(client, { do: 'hit', ...claim }, (result) => this.events.emit('hitJudged', result)),
    );
    this.last = { at: client.now(), seen: [], fieldOfView: WEAPON.fieldOfViewDegrees };
    this.others.take(news, client.now());
    this.stops = [
      stop,
      extensionOf(client).onRiders((payload) => this.take(this.reader.read(payload))),
      client.on('connection', (state) => {
        this.isJoined = false;
        this.outbox.clear();
        if (state === 'connected') this.rejoin();
      }),
    ];
    this.askToPack();
  }

  get level(): Ride['level'] {
    return this.scene.level;
  }

  get id(): string {
    return this.news.self.id;
  }

  get movement(): Ride['movement'] {
    return this.figures.movement;
  }

  get weaponKinds(): Ride['weaponKinds'] {
    return this.figures.weaponKinds;
  }

  update(given: RideControls = {}, at = this.client.now()): RideFrame {
    const { own, client } = this;
    // A frame may run before a timer that is due, and its steps must meet the doors as the server will.
    extensionOf(client).play();
    const controls = toControls(given, own.prediction.body);
    if (this.isJoined) {
      const inputs = own.advance(controls, given.fire, at, (shot, number) => {
        this.projectiles.add(this.id, shot, number);
        this.effects.push({ type: 'shot', by: this.id, ...shot });
      });
      this.outbox.add(inputs, own.self.stepsASend);
    }
    const originOf = (lift: string | null): Vec3 | undefined =>
      lift === null ? [0, 0, 0] : client.lifts.get(lift, at)?.shownPosition;
    const seen = this.others.show(at, originOf);
    const { projectiles, impacts } = this.projectiles.advance(at, seen);
    const me = own.show(at, originOf);
    const fieldOfView = easeFieldOfView(
      this.last.fieldOfView,
      me.aiming && me.armed ? own.weaponKind.zoomDegrees : WEAPON.fieldOfViewDegrees,
      Math.max(0, at - this.last.at),
    );
    this.last = { at, seen, fieldOfView };
    return {
      at,
      me,
      others: seen.map(({ shown }) => shown),
      weapons: this.news.weapons.flatMap(({ id, lift, position, kind = DEFAULT_KIND_NAME }) => {
        const origin = originOf(lift);
        return origin ? [{ id, kind, position: add(position, origin) }] : [];
      }),
      nearWeapon: this.news.self.nearWeapon,
      projectiles,
      effects: [...this.effects.splice(0), ...impacts],
      spreadDegrees: own.spreadAt(at),
      fieldOfViewDegrees: fieldOfView,
    };
  }

  pick(origin: Vec3, direction: Vec3, metres: number): ReturnType<Ride['pick']> {
    checkVector("pick's origin", origin);
    checkVector("pick's direction", direction);
    const { at, seen } = this.last;
    const along = scale(normalise(direction), metres);
    const end = add(origin, along);
    let best: { share: number; rider: string | null } = {
      share: Math.min(1, firstSolid(this.scene, origin, end, at, at)),
      rider: null,
    };
    for (const { shown } of seen) {
      const { share, gap } = nearestPass(
        subtract(origin, shown.position),
        subtract(end, shown.position),
        shown,
      );
      if (shown.alive && gap <= 0 && share < best.share) best = { share, rider: shown.id };
    }
    return { point: add(origin, scale(along, best.share)), rider: best.rider };
  }

  press(lift: string, floor: number, kind: PressKind = 'call'): Promise<Result> {
    return this.pressButton({ do: kind, lift, floor });
  }

  pressHall(bank: string, floor: number, direction: Direction): Promise<Result> {
    return this.pressButton({ do: 'hall', bank, floor, direction });
  }

  closeDoors(lift: string): Promise<Result> {
    return this.pressButton({ do: 'closeDoors', lift });
  }

  equip(): Promise<Result> {
    return this.request({ do: 'equip' });
  }

  on<Name extends keyof RideEvents>(name: Name, listener: RideEvents[Name]): () => void {
    checkListener(name, listener, EVENTS);
    return this.events.on(name, listener);
  }

  leave(): void {
    this.outbox.flush();
    if (this.isJoined) extensionOf(this.client).send(['ride', { do: 'leave' }]);
    this.isJoined = false;
    for (const stop of this.stops.splice(0)) stop();
  }

  private pressButton(given: Command): Promise<Result> {
    const command = commandSchema.safeParse(given).data;
    if (!command)
      return Promise.resolve(
        refuse(
          'invalid',
          "It needs a lift's or bank's id. A press also needs a whole floor, and its kind or direction.",
        ),
      );
    return this.request({ do: 'press', id: `${this.key}${this.presses++}`, command });
  }

  private request(request: RideRequest): Promise<Result> {
    this.outbox.flush();
    return new Promise((resolve) => ask(this.client, request, resolve));
  }

  private askToPack(): void {
    if (this.isJoined && this.canPack) extensionOf(this.client).send(['ride', { do: 'pack' }]);
  }

  private rejoin(): void {
    askToJoin(this.client, this.key, (result) => {
      if (this.stops.length === 0) return;
      if (result.ok) {
        // The server may have been restarted with other figures.
        this.figures = withDefaults(result);
        Object.assign(this.scene, { movement: this.figures.movement });
        this.own = new OwnRider(result.news.self, this.scene, this.figures, this.random, this.client.now());
        this.isJoined = true;
        this.canPack = result.packing === NEWS_PACKING;
        this.askToPack();
        this.take({ ...result.news, surroundings: result });
      } else if (this.client.connection === 'connected') {
        this.stops.push(extensionOf(this.client).clock.after(REJOIN_MS, () => this.rejoin()));
      }
    });
  }

  private take(news: RiderNews | undefined): void {
    if (!news || !this.isJoined) return;
    const now = this.client.now();
    this.news = news;
    if (news.surroundings)
      [this.scene.level, this.spawns] = [news.surroundings.level, news.surroundings.spawns];
    this.others.take(news, now);
    for (const late of news.effects) {
      if (late.type === 'shot' && late.by === this.id) continue;
      const effect = broughtForward(late, news, this.scene, now);
      if (effect.type === 'shot' && this.effects.length < MAX_WAITING_EFFECTS)
        this.projectiles.add(effect.by, effect, null);
      this.effects = [...this.effects.slice(1 - MAX_WAITING_EFFECTS), effect];
    }
    const metres = this.own.take(news.self);
    if (metres > 0) this.events.emit('corrected', metres);
  }
}
