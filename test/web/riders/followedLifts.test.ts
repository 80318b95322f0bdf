import { expect, test } from 'vitest';
import { add } from '../../../machines/math';
import { cabinsOf } from '../../../server/engine/world/cabinHistory';
import { trackCabins } from '../../../web/riders';
import { goto, towerWith } from '../../support/carrying';
import { near } from '../../support/stepScene';
import { virtualNetwork } from '../../support/virtualNetwork';

const SIDES = ['server', 'client'];

/** Riders are off here: poses need none. */
function cabinsOn(side) {
  const net = virtualNetwork(towerWith({ shaft: { up: [0.6, 0, 0.8] }, cabin: { yaw: 30 } }));
  const { client } = net.join({ delayMs: () => 50 });
  net.clock.advance(3000);
  const cabins = side === 'client' ? trackCabins(client) : cabinsOf(net.world, () => net.clock.now());
  return { ...net, client, cabins };
}

test.each(SIDES)('the %s gives pose, velocity and displacement along a tilted shaft', (side) => {
  const net = cabinsOn(side);
  goto(net, 9);
  net.clock.advance(4000);
  const { cabins } = net;
  expect(cabins.pose('A')).toMatchObject({ velocity: near([2.4, 0, 3.2]), yaw: 30 });
  expect(cabins.displacement('A', cabins.now() - 500)).toEqual(near([1.2, 0, 1.6]));
  expect([cabins.pose('B'), cabins.displacement('B', 0)]).toEqual([undefined, undefined]);
});

test.each(SIDES)('on the %s, displacements add up to the position across a pause and a teleport', (side) => {
  const { cabins, clock, command } = cabinsOn(side);
  let [at, carried] = [cabins.now(), cabins.pose('A').position];
  for (const order of [
    { do: 'goto', floor: 9 },
    { do: 'pause' },
    { do: 'resume' },
    { do: 'teleport', floor: 5 },
  ]) {
    clock.advance(1);
    command({ ...order, lift: 'A' });
    for (let frame = 0; frame < 50; frame++) {
      clock.advance(16);
      [carried, at] = [add(carried, cabins.displacement('A', at)), cabins.now()];
      expect(carried).toEqual(near(cabins.pose('A').position));
    }
  }
  expect(carried).toEqual(near([10.5, 0, 14]));
});

test.each(SIDES)(
  'the %s gives the same answer for a frame, whoever asks first and whatever happens in between',
  (side) => {
    const net = cabinsOn(side);
    goto(net, 9);
    net.clock.advance(3000);
    const at = net.cabins.now();
    const first = net.cabins.pose('A', at);
    net.clock.advance(1);
    net.command({ do: 'teleport', lift: 'A', floor: 0 });
    net.clock.advance(200);
    expect(net.cabins.pose('A').position).toEqual([0, 0, 0]);
    expect(net.cabins.pose('A', at)).toEqual(first);
  },
);

test("a client's pose is the one that it shows, while news is being eased over too", () => {
  const net = cabinsOn('client');
  goto(net, 9, 2000);
  for (let frame = 0; frame < 60; frame++) {
    net.clock.advance(16);
    if (frame === 30) net.command({ do: 'pause', lift: 'A' });
    expect(net.cabins.pose('A').position).toEqual(net.client.lifts.get('A').shownPosition);
  }
});

test("a client's displacement reaches back to its last frame, after minutes in a hidden tab", () => {
  const net = cabinsOn('client');
  const { cabins, clock } = net;
  goto(net, 9);
  clock.advance(2000);
  const at = cabins.now();
  const { position } = cabins.pose('A', at);
  for (const floor of [2, 7, 5]) {
    clock.advance(60_000);
    goto(net, floor);
  }
  clock.advance(60_000);
  expect(add(position, cabins.displacement('A', at))).toEqual(near([10.5, 0, 14]));
});

test.each(SIDES)("the %s gives a turned cabin's solids, its doors as they were, and their push", (side) => {
  const { cabins, clock, command, world } = cabinsOn(side);
  const doorsAt = (at) => cabins.solids('A', at).filter(({ kind }) => kind === 'door');
  const reach = (state) => {
    for (let ms = 0; ms < 10_000 && world.lifts.get('A').status.state !== state; ms += 10) clock.advance(10);
    clock.advance(200);
  };
  const [outX, outY] = [0.5, -Math.sqrt(3) / 2];
  const sill = [1.2 * outX, 1.2 * outY, 0];
  const atSill = () => [cabins.inDoorway('A', sill), cabins.doorwayPush('A', sill)];
  expect(cabins.solids('A')[0]).toMatchObject({ kind: 'floor', position: near([0, 0, -0.25]) });
  expect(doorsAt()).toMatchObject([
    { position: near([1.15 * outX, 1.15 * outY, 0]), size: near([0.1, 1.5, 2.2]), yaw: expect.closeTo(-60) },
  ]);
  expect(atSill()).toEqual([false, null]);
  command({ do: 'call', lift: 'A', floor: 0 });
  reach('open');
  expect([doorsAt(), ...atSill()]).toEqual([[], true, null]);
  reach('closing');
  const { doorPushSpeed: speed, doorPushClearance } = world.lifts.get('A').info.tuning;
  expect(cabins.doorwayPush('A', sill)).toEqual({
    velocity: near([-outX * speed, -outY * speed, 0]),
    metres: expect.closeTo(0.43 + doorPushClearance),
  });
  expect(cabins.doorwayPush('A', [0, 0, 0])).toBeNull();
  expect([doorsAt().length, doorsAt(cabins.now() - 500).length]).toEqual([2, 0]);
  goto({ command }, 9);
  clock.advance(4000);
  expect(cabins.solids('A')[0].position).toEqual(near(add(cabins.pose('A').position, [0, 0, -0.25])));
  expect([cabins.solids('B'), cabins.doorwayPush('B', sill)]).toEqual([undefined, undefined]);
});
