import fc from 'fast-check';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { speedLaws } from '../../machines/lift/speedLaws';

export const CARS = ['A', 'B', 'solo'];
const FLOORS = 6;

function profileValues(random) {
  const doorTime = () => random.pick([0, 333.3, 1000, 2500]);
  const [law] = fc.sample(speedLaws, { numRuns: 1, seed: random.below(2 ** 31) });
  const times = random.chance(0.2) ? () => 0 : doorTime;
  return {
    ...random.pick([{}, law, law, { accelDistance: 0, brakeDistance: 0 }]),
    doorOpenMs: times(),
    doorDwellMs: times(),
    doorCloseMs: times(),
    doorHoldLimitMs: random.pick([1000, 20_000]),
    holdOnOverload: random.chance(0.5),
    ...(random.chance(0.5) && { doorNudgeMs: random.pick([1, 500, 4000]) }),
  };
}

const liftEntry = (random, id, spacing, count = FLOORS) => ({
  id,
  capacity: random.pick([2, 4]),
  floors: { count, spacing },
  shaft: { base: [4 * CARS.indexOf(id), 0, 0] },
  recallFloor: random.below(3),
  ...(id !== 'solo' && { bank: 'main' }),
  ...(id !== 'solo' && random.chance(0.6) && { park: { floor: 1, afterMs: random.pick([0, 1500]) } }),
});

/** A bank of two cars, one with a box, and a lift by itself. `command()` draws any command for them. */
export function randomSite(random) {
  const spacing = random.pick([0.02, 1, 3.5, 3.5, 12]);
  const { building } = resolveBuilding({
    profiles: { default: profileValues(random) },
    lifts: CARS.map((id) => liftEntry(random, id, spacing)),
    compartments: [{ id: 'box', lift: 'A', boxSpeed: 3, doorSpeed: 200 }],
  });
  const floor = () => random.below(FLOORS);
  const timed = (odds) => random.chance(odds) && { travelMs: random.between(100, 6000) };
  const value = (odds) => ({ value: random.chance(odds) });
  const hallButton = () => ({ bank: 'main', floor: floor(), direction: random.pick(['up', 'down']) });
  const holder = () => random.pick(['npc', 'robot']);
  const services = ['normal', 'normal', 'independent', 'firefighter', 'firefighter', 'out_of_service'];
  const kinds = [
    [6, (lift) => ({ do: random.pick(['goto', 'call']), lift, floor: floor(), ...timed(0.15) })],
    [4, (lift) => ({ do: 'divert', lift, floor: floor(), ...timed(0.3) })],
    [3, () => ({ do: 'hall', ...hallButton() })],
    [1, () => ({ do: 'cancelHall', ...hallButton() })],
    [4, (lift) => ({ do: random.pick(['stop', 'stop', 'pause', 'resume', 'resume']), lift })],
    [2, (lift) => ({ do: random.pick(['clear', 'closeDoors']), lift })],
    [2, (lift) => ({ do: random.pick(['cancel', 'teleport']), lift, floor: floor() })],
    [3, (lift) => ({ do: random.pick(['holdDoors', 'obstruct']), lift, ...value(0.4) })],
    [1, (lift) => ({ do: 'lockFloor', lift, floor: floor(), ...value(0.5) })],
    [2, (lift) => ({ do: 'power', lift, ...value(0.7) })],
    [1, (lift) => ({ do: 'load', lift, value: random.pick([0, 0, 3, 5]) })],
    [1, () => ({ do: 'toggle', compartment: 'box' })],
    [2, (lift) => ({ do: 'service', lift, value: random.pick(services) })],
    [1, (lift) => ({ do: 'reserve', lift, holder: holder(), leaseMs: random.between(1, 9000) })],
    [1, (lift) => ({ do: 'release', lift, holder: holder() })],
    [
      2,
      (lift) => ({
        do: 'alarm',
        ...random.pick([{ lift }, { lift }, { bank: 'main' }]),
        ...value(0.45),
        ...(random.chance(0.5) && { floor: floor() }),
      }),
    ],
    [1, () => ({ do: 'retune', profile: 'default', values: profileValues(random) })],
    [
      1,
      (id) => {
        const apart = id === 'solo' ? spacing * random.pick([1, 1, 1.5]) : spacing;
        return { do: 'define', definition: liftEntry(random, id, apart, random.pick([4, FLOORS, FLOORS])) };
      },
    ],
  ];
  // Each site leaves some commands out, so that the others get to run deep.
  const weighted = kinds.flatMap(([weight, make], index) =>
    index < 2 || random.chance(0.75) ? Array(weight).fill(make) : [],
  );
  const favourite = random.pick(CARS);
  return {
    building,
    command: () => random.pick(weighted)(random.chance(0.6) ? favourite : random.pick(CARS)),
  };
}
