// The same riders and the same step as ours. It sends no lifts, and no exact body to predict from.
import { Room } from '@colyseus/core';
import { Encoder, schema, StateView, t } from '@colyseus/schema';
import { importBuilt } from '../harness/product.mjs';
import { serveRoom } from './colyseusRoom.mjs';

const { resolveBuilding } = await importBuilt('index');
const { Crowd, resolveRiderSettings, Riders, STEP_MS, stepsASendAmong, unpackInput, World } =
  await importBuilt('internals');

const GAME = { id: 'bench', role: 'scope' };
const [TICKS_A_PATCH, IN_SIGHT] = [3, 32];

Encoder.BUFFER_SIZE = 8 * 1024 * 1024;

const FIELDS = ['x', 'y', 'z', 'vx', 'vy', 'vz', 'yaw', 'pitch', 'bodyYaw'];
const Synced = schema(
  { ...Object.fromEntries(FIELDS.map((name) => [name, t.int16()])), pose: t.uint8(), lift: t.string() },
  'Rider',
);

/** Centimetres, which reach 327 m. Speeds and angles are as coarse as ours, so they change as seldom. */
function write(synced, { position, velocity, yaw, pitch, bodyYaw, grounded, jump, lift }) {
  synced.x = Math.round(position[0] * 100);
  synced.y = Math.round(position[1] * 100);
  synced.z = Math.round(position[2] * 100);
  synced.vx = Math.round(velocity[0] * 10);
  synced.vy = Math.round(velocity[1] * 10);
  synced.vz = Math.round(velocity[2] * 10);
  synced.yaw = Math.round(yaw * 200);
  synced.pitch = Math.round(pitch * 200);
  synced.bodyYaw = Math.round(bodyYaw * 200);
  synced.pose = Number(grounded) + 2 * ['hop', 'short', 'long'].indexOf(jump) + 2;
  synced.lift = lift ?? '';
}

export async function startServer({ building, players, clock }) {
  // Where all see all, one patch serves everyone, which costs Colyseus far less than views do.
  const needsViews = players.length > IN_SIGHT + 1;
  const State = schema({ riders: needsViews ? t.map(Synced).view() : t.map(Synced) }, 'Crowd');
  const world = World.of(resolveBuilding(building).building, clock.now());
  const riders = new Riders(world, resolveRiderSettings({ maxRiders: players.length }));
  for (const { token, position } of players) world.players.set(token, { position, bucket: 0, alive: true });

  class CrowdRoom extends Room {
    autoDispose = false;
    patchRate = null;
    state = new State();
    synced = new Map();
    ticks = 0;

    onCreate() {
      this.onMessage('inputs', ({ userData }, inputs) => userData.rider.inputs.add(inputs.map(unpackInput)));
      this.tick();
    }

    onJoin(client, { token }) {
      const { rider } = riders.join(token, clock.now());
      rider.inputs.stepsASend = stepsASendAmong(players.length);
      this.synced.set(rider, new Synced());
      this.state.riders.set(token, this.synced.get(rider));
      client.userData = { rider, seen: new Set() };
      if (needsViews) client.view = new StateView();
    }

    tick() {
      riders.tick(clock.now());
      if (++this.ticks % TICKS_A_PATCH === 0) this.patch();
      clock.after(STEP_MS, () => this.tick());
    }

    patch() {
      for (const [{ body }, synced] of this.synced) write(synced, body);
      const crowd = new Crowd(riders.all.values());
      for (const { view, userData } of needsViews ? this.clients : []) {
        const seen = new Set([userData.rider]);
        for (const index of crowd.seenBy(userData.rider)) seen.add(crowd.riders[index]);
        for (const rider of seen) if (!userData.seen.delete(rider)) view.add(this.synced.get(rider));
        for (const rider of userData.seen) view.remove(this.synced.get(rider));
        userData.seen = seen;
      }
      this.broadcastPatch();
    }
  }

  return {
    url: await serveRoom('crowd', CrowdRoom),
    goTo: (lift, floor) => world.execute(GAME, { do: 'goto', lift, floor }, clock.now()),
    places: () => [...riders.all.values()].map(({ id, position }) => [id, position]),
  };
}
