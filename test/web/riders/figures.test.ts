import { expect, test } from 'vitest';
import { measureMoving } from '../../support/carrying';
import { rideScene } from '../../support/rideScene';

const movement = {
  gravity: 14,
  walkSpeed: 4,
  sprintSpeed: 9,
  hopSpeed: 5,
  longJumpBoost: 3,
  slideFriction: 2,
};

test("a client moves by the server's figures, and needs no correction", async () => {
  const scene = rideScene({ movement, roundTripMs: 100 });
  const player = await scene.addPlayer('p', [0, -20, 0]);
  player.controls = { forward: 1, sprint: true, yaw: 0 };
  scene.run(1000);
  expect([player.frame.me.velocity[0], player.rider.body.velocity[0]]).toEqual([9, 9]);
  player.controls = {};
  scene.run(500);
  player.controls = { jump: true };
  let highest = 0;
  scene.run(1000, () => (highest = Math.max(highest, player.rider.position[2])));
  expect(highest).toBeCloseTo(5 ** 2 / (2 * 14), 1);
  expect([player.corrections, player.ride.movement]).toEqual([[], expect.objectContaining(movement)]);
});

test('nor does it need one while it slides and jumps in a travelling cabin', async () => {
  const { metres, moves } = await measureMoving({ movement, roundTripMs: 250 });
  expect(moves).toEqual(expect.arrayContaining(['hop', 'long', 'slide']));
  expect(metres).toBe(0);
});
