import { expect, test } from 'vitest';
import { rideScene } from '../../../support/rideScene';

const FLOORS = { count: 10, spacing: 3.5 };

async function atOpenDoors(profile, roundTripMs = 0) {
  const building = { profiles: { default: profile }, lifts: [{ id: 'A', floors: FLOORS, capacity: 1 }] };
  const scene = rideScene({ building, roundTripMs });
  const lift = scene.world.lifts.get('A');
  const player = await scene.addPlayer('p', [0, -5, 0]);
  const give = (command) => scene.command({ lift: 'A', ...command });
  const doorwayY = -lift.info.cabin.depth / 2;
  const standAt = (y) =>
    scene.riders.place(player.rider, [0, y, 0], y > doorwayY ? 'A' : null, scene.clock.now());
  give({ do: 'call', floor: 0 });
  scene.run(1100);
  give({ do: 'goto', floor: 5 });
  return { scene, lift, player, give, standAt, doorwayY };
}

test.each([
  ['on the sill', -0.1, 0],
  ['just inside', 0.1, 0],
  ['on a slow link', -0.1, 200],
])('a rider %s reverses closing doors and holds them, unpushed', async (_, offset, roundTripMs) => {
  const { scene, lift, player, standAt, doorwayY } = await atOpenDoors({ doorSensor: true }, roundTripMs);
  while (lift.status.state !== 'closing') scene.run(20);
  standAt(doorwayY + offset);
  scene.run(2000);
  const { revision } = lift.status;
  scene.run(6000);
  expect(lift.status).toMatchObject({ state: 'open', obstructed: true, revision });
  expect(player.rider.position[1]).toBeCloseTo(doorwayY + offset);
  expect(player.frame.me.position[1]).toBeCloseTo(doorwayY + offset);
  standAt(-5);
  scene.run(4200);
  expect([lift.status.state, lift.status.obstructed]).toEqual(['moving', undefined]);
});

test.each([
  ['nudge', { doorNudgeMs: 2000 }, null],
  ['nudge in no time', { doorNudgeMs: 2000, doorCloseMs: 0 }, null],
  ['shut for a teleport', {}, { do: 'teleport', floor: 5 }],
  ['shut for a teleport in no time', { doorCloseMs: 0 }, { do: 'teleport', floor: 5 }],
])('doors that %s take the rider in', async (_, profile, command) => {
  const { scene, lift, player, give, standAt, doorwayY } = await atOpenDoors({
    doorSensor: true,
    ...profile,
  });
  standAt(doorwayY - 0.1);
  scene.run(100);
  if (command) give(command);
  scene.run(13_000);
  expect([lift.status.floor, lift.status.obstructed, player.rider.body.lift]).toEqual([5, undefined, 'A']);
  expect(player.rider.position[1]).toBeGreaterThan(doorwayY + 0.3);
});

test.each([
  ['the last rider leaves', ({ player }) => player.ride.leave()],
  [
    'the setting goes off',
    ({ scene }) => scene.command({ do: 'retune', profile: 'default', values: { doorSensor: false } }),
  ],
])('the doorway is clear once %s', async (_, end) => {
  const site = await atOpenDoors({ doorSensor: true });
  site.standAt(site.doorwayY - 0.1);
  site.scene.run(100);
  expect(site.lift.status.obstructed).toBe(true);
  end(site);
  site.scene.clock.advance(4500);
  expect([site.lift.status.state, site.lift.record.sensed]).toEqual(['moving', undefined]);
});

test('riders aboard add to the load, and hold an overloaded cabin until one gets out', async () => {
  const { scene, lift, give, standAt } = await atOpenDoors({ holdOnOverload: true });
  give({ do: 'load', value: 1 });
  standAt(0);
  scene.run(6000);
  expect(lift.status).toMatchObject({ state: 'open', overloaded: true });
  standAt(-5);
  scene.run(4200);
  expect([lift.status.state, lift.status.overloaded]).toEqual(['moving', undefined]);
});

test('a cabin whose profile asks for nothing is told nothing', async () => {
  const { scene, lift, standAt, doorwayY } = await atOpenDoors({});
  scene.command({ do: 'retune', profile: 'other', values: { doorSensor: true, holdOnOverload: true } });
  const { revision } = lift.status;
  standAt(doorwayY + 0.1);
  scene.run(500);
  expect(lift.status.revision).toBe(revision);
});

test('a rider closes the doors from the cabin', async () => {
  const { scene, lift, player, standAt } = await atOpenDoors({ doorSensor: true });
  standAt(0);
  const answer = player.ride.closeDoors('A');
  scene.run(50);
  expect([await answer, lift.status.state]).toEqual([{ ok: true }, 'closing']);
});
