import { expect } from 'vitest';
import { riderModel } from '../../machines/workbench/models/rider';
import { playerTable } from '../../server/engine/host/players';
import { riderTable } from '../../server/engine/host/riders';
import { rideScene } from '../support/rideScene';
import { serverAdapter } from './support/adapter';

const [HOME, POST, OFF_THE_EDGE] = [
  [0, 0, 0],
  [3, 0, 0],
  [100, 0, 0],
];
const ROOF = { ground: null, blocks: [{ position: [0, 0, -1], size: [20, 20, 1] }] };
const PLATFORM = { id: 'A', shaft: { base: [7, 7, 1] }, cabin: { open: true }, floors: { count: 2 } };
/** A step, and the wait for the next news. */
const LATE_MS = 70;

/** A rider on a roof with two weapons at its feet, and an armed enemy. */
async function openRoof() {
  const weapons = [HOME, HOME, POST];
  const scene = rideScene({
    building: { lifts: [PLATFORM] },
    combat: true,
    level: ROOF,
    spawns: [HOME],
    weapons,
  });
  const [player, enemy] = [await scene.addPlayer('player', HOME), await scene.addPlayer('enemy', POST)];
  void enemy.ride.equip();
  scene.run(200);
  const me = () => player.frame.me;
  const host = riderTable({ rides: () => [scene.rides] }, scene.riders.settings);
  let outAt = 0;

  function until(isDone, limitMs) {
    for (let ms = 0; ms < limitMs && !isDone(); ms += 1000 / 60) scene.run(1000 / 60);
    expect(isDone(), `it happens within ${limitMs} ms`).toBe(true);
  }

  function setAlive(alive) {
    playerTable(scene.world.players).set('player', { alive });
    scene.run(100);
  }

  const causes = {
    EQUIP() {
      const answer = player.ride.equip();
      // A refusal must not use up the time that the rider is out.
      if (me().alive) scene.run(100);
      else scene.clock.advance(0);
      return answer;
    },
    HIT({ damage }) {
      // No client shoots at a rider who is out.
      if (!me().alive) return host.damage('player', damage);
      const { health } = me();
      enemy.controls = { yaw: Math.PI, fire: [0, 0, 1] };
      until(() => me().health !== health, 1000);
      enemy.controls = {};
      outAt = scene.clock.now();
    },
    HEAL({ amount }) {
      const answer = host.heal('player', amount);
      if (answer.ok) scene.run(100);
      return answer;
    },
    STOP: () => setAlive(false),
    RESUME: () => setAlive(true),
    FELL() {
      scene.riders.place(player.rider, OFF_THE_EDGE, null, scene.clock.now());
      until(() => !me().alive, 11_000);
      outAt = scene.clock.now();
    },
    CRUSHED({ combat }) {
      const { life } = me();
      // This roof has combat on, so no platform here can crush without it.
      if (combat) scene.riders.place(player.rider, [7, 7, 0], null, scene.clock.now());
      else player.rider.life.send({ type: 'CRUSHED', combat, at: scene.clock.now() });
      until(() => (combat ? !me().alive : me().life > life), 1000);
      outAt = scene.clock.now();
    },
    RESPAWN() {
      until(() => me().alive, 1000);
      expect(Math.abs(scene.clock.now() - outAt - 900), 'it is out for 0.9 s').toBeLessThan(LATE_MS);
      scene.run(200);
    },
  };

  /** A weapon that was never dropped shows only once the rider is home again. */
  function runOut() {
    if (!me().alive) causes[me().health > 0 ? 'RESUME' : 'RESPAWN']();
    expect(me().health).toBeGreaterThan(0);
    expect(player.frame.weapons, 'no weapon is lost').toHaveLength(me().armed ? 1 : 2);
  }

  return { me, causes, runOut, close: () => player.ride.leave() };
}

const adapter = serverAdapter({
  open: openRoof,
  perform: ({ causes }, event) => causes[event.type](event),
  compare({ me }, { state, observed: { health, armed } }) {
    expect(me()).toMatchObject({ alive: typeof state === 'object', health, armed });
  },
});

export default { ...riderModel, adapter };
