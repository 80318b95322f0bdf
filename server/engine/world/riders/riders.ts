import { createNanoEvents } from 'nanoevents';
import { clamp, distance, subtract, type Vec3 } from '../../../../machines/math';
import { OK, refuse, type Result } from '../../../../machines/protocol/result';
import { standingBody, type Body } from '../../../../machines/rider/body';
import { restingControls, type RiderInput } from '../../../../machines/rider/input';
import type { Level } from '../../../../machines/rider/space/level';
import { worldPosition } from '../../../../machines/rider/space/scene';
import { stepRider } from '../../../../machines/rider/step';
import { eliminated, isEliminated, withoutElimination } from '../players';
import type { World } from '../world';
import { createArena, type Arena } from './arena';
import { wayOutOfBlocks } from './buried';
import { NO_FOOTING, chosenSpawn } from './hooks';
import { Notices, type Blow, type Notice } from './notices';
import { Rider } from './rider';
import { Sensors } from './sensors';
import { LONGEST_FALL_MS, type RiderSettings } from './settings';
import { bodyAt, spawnedBody, spawnPoints } from './spawns';

/** How far back an input may say that it was made. Further, and it could walk through a door long shut. */
const MAX_INPUT_AGE_MS = 700;

/** A rider's movement is announced this often, or sooner once it has gone this far. */
const [ANNOUNCE_MS, FAR_METRES] = [250, 2];

const isSamePlace = (a: Vec3, b: Vec3): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

/** Every rider of a world. Like the world, it does no I/O and reads no clock. */
export class Riders {
  readonly events = createNanoEvents<{
    joined: (rider: Rider) => void;
    left: (rider: Rider) => void;
    noticed: (notice: Notice) => void;
  }>();
  readonly all = new Map<string, Rider>();
  readonly arenas = new Map<number, Arena>();
  readonly sensors: Sensors;
  /** The level and the placement for which each rider is known to be outside the blocks. */
  private readonly cleared = new WeakMap<Rider, { level: Level; placements: number }>();
  private readonly notices = new Notices((notice) => this.events.emit('noticed', notice));
  private readonly groundedAt = new WeakMap<Rider, number>();
  private readonly unfitSpawns = new Set<number>();

  constructor(
    readonly world: World,
    readonly settings: RiderSettings,
  ) {
    this.sensors = new Sensors(world, (rider) => this.arenaOf(rider).scene);
    // A host that writes to an eliminated player must not bring it back, even until the next tick.
    world.players.events.on('changed', (id) => {
      const rider = this.all.get(id);
      if (rider && !rider.life.status.alive) this.reportLife(rider, false);
    });
  }

  /** After the last rider has gone, a cabin may have yet to learn of it. */
  get needsTicks(): boolean {
    return this.all.size > 0 || !this.sensors.isClear;
  }

  arenaOf({ bucket }: Pick<Rider, 'bucket'>): Arena {
    const arena =
      this.arenas.get(bucket) ??
      createArena(this.world, this.settings, bucket, {
        named: (id) => this.all.get(id),
        hurt: (rider, blow, now) => this.hurt(rider, blow, now),
      });
    this.arenas.set(bucket, arena);
    return arena;
  }

  /** A rider starts where the host has placed that player, or else at a spawn point. Joining again finds the same one. */
  join(id: string, now: number): Result<{ rider: Rider }> {
    const existing = this.all.get(id);
    if (existing) return { ok: true, rider: existing };
    if (this.all.size >= this.settings.maxRiders)
      return refuse('limit_reached', `The server holds its limit of ${this.settings.maxRiders} riders.`);
    const placed = this.world.players.get(id);
    const bucket = placed?.bucket ?? 0;
    const body = this.startingBody({ id, bucket }, now, placed?.position);
    const rider = new Rider(id, bucket, body, body.position, this.settings.combat);
    rider.life.actor.on('dropped', ({ weapon }) => this.arenaOf(rider).combat?.weapons.drop(weapon, rider));
    rider.life.actor.on('displaced', ({ at }) => this.startAfresh(rider, at));
    this.all.set(id, rider);
    this.arenaOf(rider).riders.add(rider);
    this.note(rider, now);
    this.events.emit('joined', rider);
    return { ok: true, rider };
  }

  leave(rider: Rider): void {
    const { riders, combat } = this.arenaOf(rider);
    const { weapon } = rider.life.status;
    if (weapon !== null) combat?.weapons.sendHome(weapon);
    combat?.forget(rider);
    if (riders.delete(rider) && riders.size === 0) this.arenas.delete(rider.bucket);
    this.all.delete(rider.id);
    // No respawn will come now, and the player must not be refused for ever.
    this.reportLife(rider, true);
    this.notices.forget(rider);
    this.events.emit('left', rider);
  }

  /** A rider takes back only the death that it reported itself, never one that the host set. */
  reportLife(rider: Rider, alive: boolean): void {
    const player = this.world.players.get(rider.id);
    if (!player) return;
    if (!alive && player.alive) this.world.players.set(rider.id, eliminated(player));
    else if (alive && isEliminated(player)) this.world.players.set(rider.id, withoutElimination(player));
  }

  /** Puts a rider somewhere else at once: in the world, or from the middle of a cabin's floor. */
  place(rider: Rider, position: Vec3, lift: string | null, now: number): void {
    rider.body = standingBody(position, now, lift, rider.body.yaw);
    rider.placements++;
    this.note(rider, now);
  }

  /** Puts a rider at a place in the world, which may be in a cabin. */
  teleport(rider: Rider, position: Vec3, now: number): Result {
    // Its respawn would undo the move.
    if (rider.life.status.isEliminated) return refuse('not_alive');
    this.followHost(rider, now);
    const body = bodyAt(this.arenaOf(rider).scene, position, now);
    if (!body) return refuse('invalid', `position: no rider can stand there: ${NO_FOOTING}.`);
    this.place(rider, body.position, body.lift, now);
    return OK;
  }

  hurt(rider: Rider, blow: Blow, now: number): Result {
    const { refused } = rider.life.send({ type: 'HIT', damage: blow.damage, at: now });
    if (!refused) this.notices.observe(rider, blow);
    return refused ?? OK;
  }

  /** The host has written to this rider's player. A change of bucket waits for the next step. */
  followPlayer(rider: Rider, now: number): void {
    const player = this.world.players.get(rider.id);
    if (player?.bucket !== rider.bucket) return;
    if (isSamePlace(player.position, rider.position)) this.followLife(rider, now);
    else this.startAfresh(rider, now, player.position);
  }

  /** One fixed step, in a fixed order: lifts, riders, history, hits, sensors. A late step tells cabins at `present`. */
  tick(now: number, present = now): void {
    this.world.advance(now);
    for (const rider of this.all.values()) {
      this.followHost(rider, now);
      this.live(rider, now);
      this.unbury(rider, now);
      for (const input of rider.inputs.tick()) if (rider.life.status.alive) this.step(rider, input, now);
    }
    for (const rider of this.all.values()) this.note(rider, now);
    for (const { combat } of this.arenas.values()) combat?.settleClaims(now);
    this.sensors.update(this.all.values(), present);
  }

  /** At the wanted place, unless there is none or it has no floor. Then where the host chooses, or at random. */
  private startingBody({ id, bucket }: Pick<Rider, 'id' | 'bucket'>, now: number, wanted?: Vec3): Body {
    const { scene } = this.arenaOf({ bucket });
    const placed = wanted && bodyAt(scene, wanted, now);
    if (placed) return placed;
    const points = spawnPoints(this.world, this.settings, bucket);
    const chosen = chosenSpawn(this.settings, { id, bucket, spawns: points }, (at) => bodyAt(scene, at, now));
    return (
      chosen ??
      spawnedBody(this.world, this.settings, bucket, scene, now, (at) => this.warnOfSpawn(at, bucket))
    );
  }

  /** Not at the start, since the level that gives a spawn point its floor may be set later. */
  private warnOfSpawn(point: Vec3, bucket: number): void {
    const index = this.settings.spawns.indexOf(point);
    if (index < 0 || this.unfitSpawns.has(index)) return;
    this.unfitSpawns.add(index);
    this.settings.warn?.(
      `The riders option's spawns.${index}, [${point.join(', ')}], was passed over in bucket ${bucket}: ${NO_FOOTING}.`,
    );
  }

  private startAfresh(rider: Rider, now: number, wanted?: Vec3): void {
    const { position, lift } = this.startingBody(rider, now, wanted);
    this.place(rider, position, lift, now);
  }

  /** The host decides the bucket. A rider whom it moves starts there afresh, leaving any weapon behind. */
  private followHost(rider: Rider, now: number): void {
    const placed = this.world.players.get(rider.id);
    if (!placed || placed.bucket === rider.bucket) return;
    const { riders, combat } = this.arenaOf(rider);
    if (rider.life.status.weapon !== null) rider.life.send({ type: 'FELL', at: now });
    combat?.forget(rider);
    if (riders.delete(rider) && riders.size === 0) this.arenas.delete(rider.bucket);
    rider.bucket = placed.bucket;
    this.arenaOf(rider).riders.add(rider);
    this.startAfresh(rider, now, placed.position);
  }

  private followLife(rider: Rider, at: number): void {
    const player = this.world.players.get(rider.id);
    const isWanted = !player || withoutElimination(player).alive;
    const { alive, isStopped } = rider.life.status;
    if (isWanted ? isStopped : alive) rider.life.send({ type: isWanted ? 'RESUME' : 'STOP', at });
  }

  private live(rider: Rider, now: number): void {
    const { dueAt, alive } = rider.life.status;
    const { lift, grounded } = rider.body;
    if (grounded || !alive || !this.groundedAt.has(rider)) this.groundedAt.set(rider, now);
    if (dueAt !== null && dueAt <= now) {
      rider.life.expire(dueAt);
      this.startAfresh(rider, now);
    } else if (lift !== null && !this.world.lifts.has(lift)) {
      this.startAfresh(rider, now);
    } else if (now - (this.groundedAt.get(rider) ?? now) > LONGEST_FALL_MS) {
      rider.life.send({ type: 'FELL', at: now });
    }
  }

  private unbury(rider: Rider, now: number): void {
    const [{ level }, known] = [this.arenaOf(rider).scene, this.cleared.get(rider)];
    if (known?.level === level && known.placements === rider.placements) return;
    const clear = rider.body.lift === null && wayOutOfBlocks(rider.body, level, known?.level ?? level);
    if (clear) this.place(rider, clear, null, now);
    this.cleared.set(rider, { level, placements: rider.placements });
  }

  private step(rider: Rider, input: RiderInput | null, now: number): void {
    const { scene, combat } = this.arenaOf(rider);
    // Never ahead of now: a door could still shut in a time that the rider had already lived through.
    const at = Math.max(rider.body.at, clamp(input?.at ?? now, now - MAX_INPUT_AGE_MS, now));
    rider.body = stepRider(rider.body, input ?? restingControls(rider.body), scene, at);
    rider.stepsRun++;
    if (rider.body.crushed) rider.life.send({ type: 'CRUSHED', combat: combat !== null, at: now });
    else if (input?.shot) combat?.fire(rider, input);
  }

  /** The player's position is always the rider's. Each announcement of it costs a review of what is streamed. */
  private tellPlayer(rider: Rider, now: number): void {
    const { id, bucket, position, placements, announced } = rider;
    const { players } = this.world;
    const told = players.get(id);
    if (told && announced?.placements === placements && distance(announced.position, position) < FAR_METRES) {
      if (isSamePlace(announced.position, position) || now - announced.at < ANNOUNCE_MS) {
        if (!isSamePlace(told.position, position)) players.setQuietly(id, { ...told, position });
        return;
      }
    }
    rider.announced = { at: now, position, placements };
    players.set(id, { alive: true, ...told, position, bucket });
  }

  /** Records the pose, and tells the world, where it decides streaming, reach and life state. */
  private note(rider: Rider, now: number): void {
    const { body } = rider;
    const position = worldPosition(this.arenaOf(rider).scene, body, now) ?? rider.position;
    rider.position = position;
    rider.track.add({
      at: now,
      stance: body,
      origin: subtract(position, body.position),
      life: rider.placements,
    });
    this.tellPlayer(rider, now);
    this.followLife(rider, now);
    this.reportLife(rider, rider.life.status.alive);
    this.notices.observe(rider);
  }
}
