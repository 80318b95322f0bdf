import { expect, test } from 'vitest';
import { distance, subtract } from '../../../machines/math';
import {
  goto,
  measureBoarding,
  measureDrift,
  measureMoving,
  measurePush,
  NORTH,
  SHAFTS,
  standingScene,
  towerWith,
} from '../../support/carrying';
import { rideScene } from '../../support/rideScene';
import { near } from '../../support/stepScene';

const ROUND_TRIPS_MS = [0, 100, 250];
const QUICK_DOORS = { doorOpenMs: 100, doorDwellMs: 100, doorCloseMs: 100 };

function expectNoDrift({ server, own, observer }) {
  expect(Math.max(server, own, observer)).toBeLessThanOrEqual(0.001);
}

/** The server's timers and sockets freeze, while the clients go on drawing. */
function stallServer(scene, ms) {
  for (let frame = 0; frame < ms / 20; frame++) {
    scene.clock.stall(20);
    for (const one of [scene.player, scene.observer]) one.frame = one.ride.update();
    scene.watchClients();
  }
}

test.each(ROUND_TRIPS_MS)(
  'at a %i ms round trip, feet stay on the floor through a 100 ms trip',
  async (roundTripMs) => {
    const result = await measureDrift({ roundTripMs, travelMs: 100 });
    expect(result.heights).toEqual([31.5, 0]);
    expectNoDrift(result);
  },
);

test.each(Object.keys(SHAFTS))(
  'feet stay on the floor of the %s cabin through a pause, a fast trip and a teleport',
  async (name) => {
    const scene = await standingScene({ building: towerWith(SHAFTS[name], QUICK_DOORS), roundTripMs: 100 });
    const along = () => distance(scene.player.frame.me.position, [0.3, 0.2, 0]);
    goto(scene, 9, 600);
    scene.watch(300);
    scene.command({ do: 'pause', lift: 'A' });
    scene.watch(300);
    expect(along()).toBeCloseTo(16, -1);
    scene.command({ do: 'resume', lift: 'A' });
    scene.watch(1500);
    scene.command({ do: 'teleport', lift: 'A', floor: 2 });
    scene.watch(600);
    expect(along()).toBeCloseTo(7);
    expectNoDrift(scene.drift);
  },
);

test.each([1, 5, 20].flatMap((speed) => [15, 60, 144].map((fps) => [speed, fps])))(
  'standing at %i m/s, up and down at %i fps with a 250 ms hitch, nobody bounces or sinks',
  async (speed, fps) => {
    const building = towerWith({ floors: { count: 2, spacing: Math.max(3, speed) } }, QUICK_DOORS);
    const scene = await standingScene({ building, fps, roundTripMs: 100 });
    const metres = Math.max(3, speed);
    for (const floor of [1, 0]) {
      goto(scene, floor, (1000 * metres) / speed);
      scene.watch(400);
      scene.clock.advance(250);
      scene.watch((1000 * metres) / speed);
      expect(scene.player.rider.position[2]).toBe(floor * metres);
    }
    expectNoDrift(scene.drift);
  },
);

test.each([
  ['server', (scene) => stallServer(scene, 500)],
  ['client', (scene) => scene.clock.advance(500)],
])(
  'a 500 ms stall of the %s across an arrival ends on the exact stop with the rider aboard',
  async (_, stall) => {
    const scene = await standingScene({ roundTripMs: 250 });
    goto(scene, 5, 1000);
    scene.watch(750);
    stall(scene);
    scene.watch(1500);
    expect(scene.player.rider.body).toMatchObject({ lift: 'A', grounded: true });
    expect([scene.player.rider.position[2], scene.player.frame.me.position[2]]).toEqual([17.5, 17.5]);
    expectNoDrift(scene.drift);
  },
);

test('reading the rider and then the cabin gives the same offset as the other way round', async () => {
  const scene = await standingScene({ roundTripMs: 100 });
  const { client, ride } = scene.player;
  goto(scene, 9, 2000);
  scene.run(800);
  const [rider, cabin] = [() => ride.update().me.position, () => client.lifts.get('A').shownPosition];
  scene.clock.advance(16);
  const riderFirst = subtract(rider(), cabin());
  scene.clock.advance(16);
  const floor = cabin();
  expect([riderFirst, subtract(rider(), floor)]).toEqual([near([0.3, 0.2, 0]), near([0.3, 0.2, 0])]);
  expect(floor[2]).toBeGreaterThan(5);
});

test.each(ROUND_TRIPS_MS)(
  'at a %i ms round trip, no move in a travelling cabin is corrected by over 1 cm',
  async (roundTripMs) => {
    const { metres, ...rest } = await measureMoving({ roundTripMs });
    expect(rest).toEqual({ lift: 'A', moves: ['hop', 'long', 'short', 'slide'] });
    expect(metres).toBeLessThanOrEqual(0.01);
  },
);

test.each([0, 250])(
  'at a %i ms round trip, the doorway push needs no correction, and ends in the same place on both sides',
  async (roundTripMs) => {
    const { metres, body, shown } = await measurePush({ roundTripMs });
    expect(metres).toBeLessThan(0.01);
    expect(body.position[1]).toBeCloseTo(-0.37, 9);
    expect(shown.position).toEqual(near(body.position));
  },
);

test('boarding through open doors needs no correction', async () => {
  expect(await measureBoarding({ roundTripMs: 100 })).toMatchObject({ metres: 0, body: { lift: 'A' } });
});

test.each([0, 250])(
  'at a %i ms round trip, neither rider nor observer sees a jump on boarding or leaving',
  async (roundTripMs) => {
    const building = towerWith(
      { initialFloor: 2, shaft: { base: [5, 5, 0] } },
      { doorOpenMs: 100, doorDwellMs: 9000 },
    );
    const scene = rideScene({ building, roundTripMs });
    const [player, observer] = [
      await scene.addPlayer('p', [5, 2.5, 7]),
      await scene.addPlayer('o', [0, -8, 0]),
    ];
    scene.command({ do: 'call', lift: 'A', floor: 2 });
    scene.run(600);
    const views = [[], []];
    for (const yaw of [NORTH, -NORTH]) {
      player.controls = { forward: 1, yaw };
      scene.run(1200, () =>
        [player.frame.me, observer.frame.others[0]].forEach((shown, side) => views[side].push(shown)),
      );
    }
    for (const view of views) {
      expect(view.map(({ lift }) => lift).filter((lift, index, all) => lift !== all[index - 1])).toEqual([
        null,
        'A',
        null,
      ]);
      const strides = view.slice(1).map(({ position }, index) => distance(position, view[index].position));
      // A walk covers 5 cm a frame. An observer may see a late step made up for.
      expect(Math.max(...strides)).toBeLessThan(view === views[0] ? 0.06 : 0.11);
    }
  },
);
