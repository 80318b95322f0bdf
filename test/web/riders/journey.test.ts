import { expect, test } from 'vitest';
import { rideScene } from '../../support/rideScene';

const NORTH = Math.PI / 2;

test.each([0, 100, 250])(
  'with a %i ms round trip a player calls the lift, boards, rides up and walks out',
  async (roundTripMs) => {
    const scene = rideScene({ roundTripMs });
    const player = await scene.addPlayer('p', [0, -3, 0]);
    player.controls = { forward: 1, yaw: NORTH };
    scene.run(1500);
    expect(player.rider.body).toMatchObject({
      lift: null,
      position: [expect.closeTo(0), expect.closeTo(-1.64), 0],
    });
    player.controls = {};
    void player.ride.press('A', 0);
    scene.run(1500);
    player.controls = { forward: 1, yaw: NORTH };
    scene.run(1000);
    expect(player.rider.body.lift).toBe('A');
    player.controls = {};
    void player.ride.press('A', 5, 'goto');
    scene.run(10_500);
    expect(player.frame.me.position[2]).toBe(17.5);
    player.controls = { forward: 1, yaw: -NORTH };
    scene.run(3000);
    expect(player.rider.body).toMatchObject({
      lift: null,
      grounded: true,
      position: [expect.closeTo(0), expect.closeTo(-4.76), 17.5],
    });
  },
);

test.each([0, 250])(
  'with a %i ms round trip one player eliminates another, who respawns',
  async (roundTripMs) => {
    const scene = rideScene({ roundTripMs, combat: true, weapons: [[0, -10, 0]], spawns: [[30, 0, 0]] });
    const [shooter, target] = [
      await scene.addPlayer('s', [0, -10, 0]),
      await scene.addPlayer('t', [8, -10, 0]),
    ];
    scene.run(500);
    expect([shooter.frame.nearWeapon, target.frame.nearWeapon]).toEqual(['weapon-1', null]);
    void shooter.ride.equip();
    shooter.controls = { yaw: 0, fire: [8, -10, 1] };
    const healths = new Set();
    scene.run(4000, () => healths.add(target.frame.me.health));
    expect([...healths]).toEqual([100, 75, 50, 25, 0]);
    expect(target.frame.me).toMatchObject({ alive: true, health: 100, position: [30, 0, 0] });
  },
);
