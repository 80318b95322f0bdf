const PLACES_X = [0, 240, 520];
export const floors = { count: 5 };
const ODD = { id: '__proto__', floors: { count: 5, spacing: 2.71 }, shaft: { base: [240, 0, 0] } };

export const SITE = {
  profiles: {
    default: { doorOpenMs: 400, doorDwellMs: 700, doorCloseMs: 300 },
    instant: { doorOpenMs: 0, doorDwellMs: 0.1, doorCloseMs: 0, accelExponent: 0.37 },
  },
  lifts: [
    { id: 'A', floors },
    { ...ODD, profile: 'instant' },
    { id: 'car "1"', floors, bank: 'bank', capacity: 2, shaft: { base: [520, 0, 0] } },
    { id: 'car \\2', floors, bank: 'bank', shaft: { base: [520, 5, 0] }, park: { floor: 0, afterMs: 900 } },
  ],
  compartments: [
    { id: 'A', lift: 'A', boxSpeed: 3, doorSpeed: 200 },
    { id: 'van', position: [5, 0, 0] },
  ],
};

export function anyCommand(random, world) {
  const [lift, floor] = [random.pick([...world.lifts.keys()]), random.below(5)];
  const position = [random.pick(PLACES_X), random.between(10, 20), 0];
  const park = random.chance(0.5) ? { park: { floor, afterMs: 500 } } : {};
  return random.pick([
    ...Array(6).fill({ do: 'goto', lift, floor }),
    { do: 'goto', lift, floor, travelMs: random.between(100, 3000) },
    { do: 'hall', bank: 'bank', floor, direction: random.pick(['up', 'down']) },
    { do: 'load', lift, value: random.below(3) },
    { do: random.pick(['cancel', 'teleport']), lift, floor },
    { do: random.pick(['pause', 'resume', 'resume', 'resume']), lift },
    { do: random.pick(['power', 'interaction', 'lock']), lift, value: random.chance(0.85) },
    { do: 'toggle', compartment: random.pick(['A', 'van']) },
    { do: 'place', compartment: 'van', position },
    {
      do: 'retune',
      profile: 'default',
      values: { cruiseSpeed: random.between(3, 9), doorOpenMs: floor * 99.9 },
    },
    { do: 'define', definition: { ...ODD, floors: { count: 5 + floor }, bank: 'own', ...park } },
    { do: 'adopt', definition: { engineEntity: `0x${1 + random.below(2)}`, position, floorCount: 5 } },
    { do: 'remove', lift: [...world.lifts.keys()][4] ?? 'none' },
  ]);
}
