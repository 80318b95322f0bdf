import { may, MAY_REQUEST, type Identity } from '../../../machines/protocol/identity';
import { OK, refuse, type Result } from '../../../machines/protocol/result';
import type { Stance } from '../../../machines/rider/body';
import { FULL_HEALTH } from '../../../machines/rider/life';
import { unpackInput, type Joined, type RideRequest } from '../../../machines/rider/messages';
import { NEWS_PACKING } from '../../../machines/rider/packedNews';
import type { Level } from '../../../machines/rider/space/level';
import { STEP_MS } from '../../../machines/rider/tuning';
import type { Authority } from '../authority';
import { RateLimit } from '../rateLimit';
import type { Arena } from '../world/riders/arena';
import { stepsASendAmong } from '../world/riders/inputQueue';
import { updatesIn } from '../world/riders/riderUpdate';
import type { Rider } from '../world/riders/rider';
import type { Riders } from '../world/riders/riders';
import { bodyAt, spawnPoints } from '../world/riders/spawns';
import type { ServerLink } from './link';
import { NewsPacker, NewsRound } from './newsPacker';

const TICKS_A_NEWS = 3;
/** After a longer stall the missed ticks are skipped. */
const MAX_CATCH_UP_MS = 1000;
/** A rider whose connection drops stays for this long, so a reconnect finds it where it was. */
const GRACE_MS = 10_000;
const JOINS_PER_S = 2;

/** Where a rider stood when a game was saved, in its cabin's frame if it was aboard. */
export interface SavedRider extends Pick<Stance, 'lift' | 'position' | 'yaw'> {
  /** The id of the identity that rode. */
  readonly owner: string;
  readonly bucket: number;
}

type Answer = (result: Result) => void;

/** Runs the riders at their fixed step while there are any, and links each to its connection. */
export class RideHub {
  private readonly riderOf = new Map<ServerLink, Rider>();
  private readonly toldOf = new WeakMap<ServerLink, { readonly level: Level; readonly bucket: number }>();
  private readonly packers = new WeakMap<ServerLink, NewsPacker>();
  private readonly abandonedAt = new Map<Rider, number>();
  /** Operators share one identity, so each of their tabs has a rider, known by the tab's key. */
  private readonly tabOf = new Map<Rider, { readonly operator: string; readonly key: string }>();
  /** Each waits for its owner to join. */
  private saved: SavedRider[] = [];
  private readonly joins = new RateLimit();
  private round = new NewsRound();
  private tickedAt = 0;
  private ticks = 0;
  private cancelTick: (() => void) | null = null;

  constructor(
    readonly riders: Riders,
    readonly authority: Authority,
  ) {
    // At once, or a press could slip in between the fatal hit and the next step.
    riders.events.on('joined', (rider) =>
      rider.life.actor.subscribe((life) => riders.reportLife(rider, life.matches('alive'))),
    );
    riders.events.on('noticed', (notice) => authority.events.emit('riderNoticed', notice));
    riders.world.players.events.on('changed', (id) => {
      const rider = riders.all.get(id);
      if (rider) riders.followPlayer(rider, authority.clock.now());
    });
  }

  receive(link: ServerLink, identity: Identity, request: RideRequest, answer: Answer): void {
    const rider = this.riderOf.get(link);
    if (request.do === 'join') answer(this.join(link, identity, request.key));
    else if (!rider) answer(refuse('not_alive', 'Join the ride first.'));
    else this.command(link, rider, request, answer);
  }

  disconnect(link: ServerLink): void {
    const rider = this.riderOf.get(link);
    if (rider && this.riderOf.delete(link)) this.abandonedAt.set(rider, this.authority.clock.now());
  }

  /** For a player who has gone to a bucket that runs elsewhere. */
  evict(id: string): void {
    const rider = this.riders.all.get(id);
    if (!rider || this.tabOf.has(rider)) return;
    for (const [link, held] of this.riderOf) if (held === rider) this.riderOf.delete(link);
    this.remove(rider);
  }

  /** Those who are connected come first, since an owner gets back the first of its riders. */
  save(): SavedRider[] {
    const riding = [...new Set([...this.riderOf.values(), ...this.riders.all.values()])].map((rider) => {
      const { lift, position, yaw } = rider.body;
      return {
        owner: this.tabOf.get(rider)?.operator ?? rider.id,
        bucket: rider.bucket,
        lift,
        position,
        yaw,
      };
    });
    return [...riding, ...this.saved].slice(0, this.riders.settings.maxRiders);
  }

  restore(saved: readonly SavedRider[]): void {
    this.saved = [...saved];
  }

  /** Whether this player is only the rider of an operator's tab, which ends with the tab. */
  isTab(id: string): boolean {
    const rider = this.riders.all.get(id);
    return rider !== undefined && this.tabOf.has(rider);
  }

  stop(): void {
    this.cancelTick?.();
    this.cancelTick = () => undefined;
  }

  private command(
    link: ServerLink,
    rider: Rider,
    request: Exclude<RideRequest, { do: 'join' }>,
    answer: Answer,
  ): void {
    const { combat } = this.riders.arenaOf(rider);
    if (request.do === 'inputs') {
      answer(
        rider.inputs.add(request.inputs.map(unpackInput))
          ? OK
          : refuse('invalid', 'Inputs must be numbered upwards, each once.'),
      );
    } else if (request.do === 'pack') {
      this.packers.set(link, new NewsPacker());
      answer(OK);
    } else if (request.do === 'press') {
      // Whoever rides presses as a player, from where the rider stands.
      this.authority.request({ id: rider.id, role: 'player' }, request, answer);
    } else if (request.do === 'leave') {
      this.disconnect(link);
      // A wounded rider stays for the grace period, or leaving and joining would heal.
      if (rider.vitals.health === FULL_HEALTH) this.remove(rider);
      answer(OK);
    } else if (!combat) answer(refuse('forbidden', 'Combat is off on this server.'));
    else if (request.do === 'hit') combat.claim(rider, request, answer);
    else answer(combat.equip(rider, this.authority.catchUp()));
  }

  private join(link: ServerLink, identity: Identity, key: string): Result<Joined> {
    if (!may(identity, MAY_REQUEST)) return refuse('forbidden', 'A viewer can only watch. Sign in to ride.');
    const now = this.authority.catchUp();
    if (identity.role === 'player' && !this.joins.allows(identity.id, JOINS_PER_S, now))
      return refuse('rate_limited');
    const joined =
      identity.role === 'player'
        ? this.joinAsPlayer(identity.id, now)
        : this.joinAsTab(identity.id, key, now);
    if (!joined.ok) return joined;
    const { rider } = joined;
    for (const [other, held] of this.riderOf) if (held === rider || other === link) this.disconnect(other);
    this.abandonedAt.delete(rider);
    this.riderOf.set(link, rider);
    this.packers.delete(link);
    rider.inputs.restart();
    this.returnToSavedPlace(identity.id, rider, now);
    const arena = this.riders.arenaOf(rider);
    arena.combat?.forget(rider);
    if (!this.cancelTick) this.tickedAt = now;
    this.tickSoon();
    const { settings } = this.riders;
    const update = { ...updatesIn(arena, now)(rider), effects: [] };
    return {
      ok: true,
      ...this.tellSurroundings(link, rider),
      combat: settings.combat,
      news: update,
      movement: settings.movement,
      weaponKinds: settings.weaponKinds,
      packing: NEWS_PACKING,
    };
  }

  private tellSurroundings(link: ServerLink, rider: Rider): Pick<Joined, 'level' | 'spawns'> {
    const [{ level }, { bucket }] = [this.riders.arenaOf(rider).scene, rider];
    this.toldOf.set(link, { level, bucket });
    return { level, spawns: spawnPoints(this.riders.world, this.riders.settings, bucket) };
  }

  private returnToSavedPlace(owner: string, rider: Rider, now: number): void {
    const place = this.saved.find((saved) => saved.owner === owner);
    if (!place) return;
    this.saved = this.saved.filter((saved) => saved.owner !== owner);
    if (place.bucket !== rider.bucket || (place.lift !== null && !this.riders.world.lifts.has(place.lift)))
      return;
    rider.body = { ...rider.body, yaw: place.yaw };
    // A rider who was saved in a jump or a fall starts on the floor below.
    const [x, y] = place.position;
    const body =
      place.lift === null
        ? bodyAt(this.riders.arenaOf(rider).scene, place.position, now)
        : { lift: place.lift, position: [x, y, 0] as const };
    if (body) this.riders.place(rider, body.position, body.lift, now);
  }

  private remove(rider: Rider): void {
    this.abandonedAt.delete(rider);
    this.riders.leave(rider);
    if (this.tabOf.delete(rider)) this.riders.world.players.delete(rider.id);
  }

  /** A player's id is the host's to choose, so a tab's rider with the same id is removed, and joins again. */
  private joinAsPlayer(id: string, now: number): Result<{ rider: Rider }> {
    const namesake = this.riders.all.get(id);
    if (namesake && this.tabOf.has(namesake)) {
      for (const [link, held] of this.riderOf) {
        if (held !== namesake) continue;
        this.riderOf.delete(link);
        link.close("A player has this rider's name.");
      }
      this.remove(namesake);
    }
    return this.riders.join(id, now);
  }

  private joinAsTab(operator: string, key: string, now: number): Result<{ rider: Rider }> {
    for (const [rider, tab] of this.tabOf)
      if (tab.operator === operator && tab.key === key) return { ok: true, rider };
    let id = `${operator}#${key}`;
    while (this.riders.all.has(id) || this.riders.world.players.get(id)) id += '+';
    const joined = this.riders.join(id, now);
    if (joined.ok) this.tabOf.set(joined.rider, { operator, key });
    return joined;
  }

  private tickSoon(): void {
    const { clock } = this.authority;
    this.cancelTick ??= clock.after(Math.max(0.001, this.tickedAt + STEP_MS - clock.now()), () => {
      this.cancelTick = null;
      this.catchUp();
      if (this.riders.needsTicks) this.tickSoon();
    });
  }

  private catchUp(): void {
    const now = this.authority.catchUp();
    const newsBefore = Math.floor(this.ticks / TICKS_A_NEWS);
    this.tickedAt = Math.max(this.tickedAt, now - MAX_CATCH_UP_MS);
    while (this.tickedAt + STEP_MS <= now + 0.001) {
      this.tickedAt += STEP_MS;
      this.ticks++;
      this.riders.tick(Math.min(now, this.tickedAt), now);
    }
    for (const [rider, since] of this.abandonedAt) if (now - since >= GRACE_MS) this.remove(rider);
    if (Math.floor(this.ticks / TICKS_A_NEWS) > newsBefore) this.sendNews();
  }

  private sendNews(): void {
    const round = (this.round = new NewsRound(this.round));
    const updates = new Map<Arena, ReturnType<typeof updatesIn>>();
    for (const [link, rider] of this.riderOf) {
      if (link.congested) continue;
      const [arena, told] = [this.riders.arenaOf(rider), this.toldOf.get(link)];
      const updateFor = updates.get(arena) ?? updatesIn(arena, this.tickedAt);
      updates.set(arena, updateFor);
      const packer = this.packers.get(link);
      if (packer) rider.inputs.stepsASend = stepsASendAmong(this.riders.all.size);
      const news = updateFor(rider);
      const isTold = told?.level === arena.scene.level && told.bucket === rider.bucket;
      if (isTold) link.send('riders', packer?.pack(news, round) ?? news);
      else link.send('riders', { ...news, surroundings: this.tellSurroundings(link, rider) });
    }
    for (const { combat } of this.riders.arenas.values()) combat?.effects.splice(0);
  }
}
