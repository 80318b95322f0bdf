import { Room } from '@colyseus/core';
import { Encoder, schema, StateView, t } from '@colyseus/schema';
import { factsOf } from '../harness/endState.mjs';
import { importBuilt } from '../harness/product.mjs';
import { liftsInSight } from '../harness/workload.mjs';
import { serveRoom } from './colyseusRoom.mjs';
import { LIFT_SCHEMAS } from './liftSchemas.mjs';

const { resolveBuilding } = await importBuilt('index');
const { liftSnapshot, World } = await importBuilt('internals');

const GAME = { id: 'bench', role: 'scope' };
const PATCH_MS = 50;

// Room for every client's patch, so that the encoder never has to grow and start again.
Encoder.BUFFER_SIZE = 1024 * 1024;

export async function startServer({ building, players, clock, syncs }) {
  const { Lift, write, sample } = LIFT_SCHEMAS[syncs];
  const State = schema({ epoch: t.float64(), lifts: t.map(Lift).view() }, 'Town');
  const epoch = clock.now();
  const limits = { maxLifts: building.lifts.length };
  const world = World.of(resolveBuilding(building, limits).building, epoch);

  class TownRoom extends Room {
    autoDispose = false;
    patchRate = PATCH_MS;
    state = new State({ epoch });
    synced = new Map();
    changed = new Set(world.lifts.values());
    inMotion = new Map();

    onCreate() {
      for (const [id, lift] of world.lifts) {
        this.synced.set(lift, new Lift());
        this.state.lifts.set(id, this.synced.get(lift));
      }
      world.events.on('changed', (lift) => this.changed.add(lift));
      this.onBeforePatch();
    }

    onJoin(client, { token }) {
      const { position } = players.find((player) => player.token === token);
      client.view = new StateView();
      for (const id of liftsInSight(building, position)) client.view.add(this.state.lifts.get(id));
    }

    /** The patch timer drives the world too, so the room wakes only 20 times a second. */
    onBeforePatch() {
      const now = clock.now();
      world.advance(now);
      for (const lift of this.changed) {
        const { leg, doorFrom, doorTo } = lift.status;
        const synced = this.synced.get(lift);
        write(synced, lift, now, epoch);
        if (sample && (leg || doorFrom !== doorTo)) this.inMotion.set(lift, synced);
        else this.inMotion.delete(lift);
      }
      this.changed.clear();
      for (const [lift, synced] of this.inMotion) sample(synced, lift, now);
    }
  }

  return {
    url: await serveRoom('town', TownRoom),
    press: (lift, floor, answered) => answered(world.execute(GAME, { do: 'goto', lift, floor }, clock.now())),
    facts() {
      const now = clock.now();
      world.advance(now);
      return [...world.lifts.values()].map(({ info, status }) => factsOf(liftSnapshot(info, status, now)));
    },
  };
}
