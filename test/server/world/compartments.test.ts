import { expect, test } from 'vitest';
import { Authority } from '../../../server/engine/authority';
import { Replication } from '../../../server/engine/sessions/replication';
import { startGame } from '../../support/game';
import { virtualNetwork } from '../../support/virtualNetwork';

const VAN = { id: 'van', position: [5, 0, 0] };

test('a box is sent once for each change of mode, with its pose and time, and not in between', () => {
  const { world, clock, command } = virtualNetwork();
  const sent = [];
  const link = { congested: false, send: (_, { compartments = [] }) => sent.push(...compartments) };
  new Replication(new Authority(world, clock)).join(link, { id: 'v', role: 'viewer' }, {});
  const start = clock.now();
  command({ do: 'toggle', compartment: 'van' });
  clock.advance(60_000);
  expect(sent.slice(1).map(({ status }) => status)).toMatchObject([
    { state: 'lowering', since: start, from: { boxHeight: 0, doorAngle: 0 } },
    { state: 'doorOpening', since: start + 2000, from: { boxHeight: -1.2, doorAngle: 0 } },
    { state: 'open', since: start + 3000, from: { boxHeight: -1.2, doorAngle: 90 } },
  ]);
});

test('a client animates its own copy of a box, with no news', () => {
  const { clock, command, join } = virtualNetwork();
  const { client, cut } = join();
  command({ do: 'toggle', compartment: 'van' });
  clock.advance(500);
  cut();
  clock.advance(500);
  expect(client.compartments.get('van').boxHeight).toBeCloseTo(-0.6, 6);
});

test("only its scope may change a vehicle's box, which goes when that scope stops", async () => {
  const { server, scope } = await startGame();
  const other = server.scope('other').compartments;
  await scope.compartments.adopt(VAN);
  const answers = [
    await other.toggle('van'),
    await other.setVehicle('van', { driver: 'thief' }),
    await other.remove('van'),
    await other.adopt(VAN),
  ];
  expect(answers.map(({ reason }) => reason)).toEqual([...Array(3).fill('not_owner'), 'conflict']);
  await scope.compartments.toggle('van');
  expect(await scope.compartments.adopt(VAN)).toEqual({ ok: true, id: 'van' });
  expect(other.get('van').state).toBe('lowering');
  await scope.stop();
  expect(other.all()).toEqual([]);
});

test('a box is hidden from its own driver in another bucket', async () => {
  const { server, scope, player } = await startGame();
  await scope.compartments.adopt({ ...VAN, bucket: 1 });
  await scope.compartments.setVehicle('van', { driver: 'd' });
  const driver = await player('d');
  expect([(await driver.toggle('van')).reason, driver.compartments.all()]).toEqual(['unknown_lift', []]);
  server.players.set('d', { bucket: 1 });
  expect(await driver.toggle('van')).toEqual({ ok: true });
  expect(driver.compartments.get('van').state).toBe('lowering');
});

test('only the host names the driver and reports the speed, and can take the driver away', async () => {
  const { scope, player } = await startGame();
  await scope.compartments.adopt(VAN);
  await scope.compartments.setVehicle('van', { driver: 'd' });
  const driver = await player('d');
  const answers = [
    await driver.command({ do: 'driver', compartment: 'van', player: 'friend' }),
    await driver.command({ do: 'speed', compartment: 'van', value: 0 }),
  ];
  await scope.compartments.setVehicle('van', { driver: null });
  answers.push(await driver.toggle('van'));
  expect(answers.map(({ reason }) => reason)).toEqual(Array(3).fill('forbidden'));
});

test("a vehicle's speed and driver are not news to its watchers", () => {
  const { world, clock, command } = virtualNetwork();
  const sent = [];
  const link = { congested: false, send: (_, sync) => sent.push(sync) };
  new Replication(new Authority(world, clock)).join(link, { id: 'v', role: 'viewer' }, {});
  command({ do: 'speed', compartment: 'van', value: 3 });
  command({ do: 'driver', compartment: 'van', player: 'pat' });
  clock.advance(1000);
  expect(sent.slice(1)).toEqual([]);
});
