import { expect, test } from 'vitest';
import { virtualNetwork } from '../support/virtualNetwork';
import { cases, expectFinite, mutateValue } from './mutate';
import { ADOPTION, BUILDING, STEPS } from './samples';

const RATES = [1e-6, 0.25, 4, 1e6];
const LENGTHS = [0, 5e-324, 1e-9, 3, 1e6];
const EXPONENTS = [0, 5e-324, 1e-9, 0.5, 1 - 1e-16, 1, 100];
const TIMES = [0, 5e-324, 1e-9, 1000, 86_400_000];
const SHARES = [0, 5e-324, 1e-12, 0.5, 1 - 1e-16];

function extremeProfile({ pick, chance }) {
  const curve = () => [
    [0, pick(SHARES)],
    [pick(SHARES.slice(1)), pick(SHARES)],
    [1, 1],
  ];
  const each = (values, ...keys) => Object.fromEntries(keys.map((key) => [key, pick(values)]));
  return {
    ...each(RATES, 'cruiseSpeed', 'minSpeed'),
    ...each(LENGTHS, 'accelDistance', 'brakeDistance', 'displayEaseRate', 'displaySnapDistance'),
    ...each(EXPONENTS, 'accelExponent', 'brakeExponent'),
    ...each(TIMES, 'doorOpenMs', 'doorDwellMs', 'doorCloseMs', 'doorHoldLimitMs'),
    ...(chance(0.3) ? { useCurves: true, accelCurve: curve(), brakeCurve: curve() } : { useCurves: false }),
  };
}

function extremeCommand(random, lifts) {
  const { pick, below } = random;
  const position = [0, 1, 2].map(() => pick([0, 1e6, -1e6, 5e-324]));
  const [lift, floor] = [pick(lifts), below(4)];
  const up = [pick([0, 0, 1e-300]), 0, pick([1, -1e6, 1e-160])];
  const spacing = pick([0.01, 3, 300_000]);
  const box = {
    id: 'odd',
    lift,
    boxTravel: pick([1e-6, 1000]),
    boxSpeed: pick(RATES),
    doorSpeed: pick(RATES),
  };
  return pick([
    { do: 'retune', profile: pick(['curved', 'default']), values: extremeProfile(random) },
    { do: 'retune', profile: pick(['curved', 'default']), values: extremeProfile(random) },
    { do: 'adopt', definition: { ...ADOPTION, engineEntity: `0x${below(9) + 1}`, position, up, spacing } },
    { do: 'adopt', definition: mutateValue(random, ADOPTION) },
    { do: 'adoptCompartment', definition: random.chance(0.5) ? box : mutateValue(random, box) },
    { do: 'place', compartment: 'van', position: position.map((part) => part * 1000) },
    { do: 'toggle', compartment: pick(['odd', 'box', 'van']) },
    { do: 'call', lift, floor },
    { do: 'call', lift, floor },
    { do: 'goto', lift, floor, travelMs: pick([100, 3_600_000]) },
    { do: pick(['pause', 'resume']), lift },
    mutateValue(random, pick(STEPS)),
  ]);
}

test('no command, however extreme, stops a chart, yields NaN, or makes a client reject the server', async () => {
  const accepted = new Set();
  for (const random of cases(60)) {
    const { clock, world, join } = virtualNetwork(BUILDING);
    const { client } = join();
    clock.advance(1);
    const given = [];
    for (let step = 0; step < 40; step++) {
      const command = extremeCommand(random, [...world.lifts.keys()]);
      given.push(JSON.stringify(command));
      const answer = client.command(command);
      clock.advance(random.pick([0, 0, 1, 700, 20_000]));
      const { ok, message } = await answer;
      if (ok) accepted.add(command.do);
      else expect(message).toMatch(/\w/);
      expect(client.connection, given.join('\n')).toBe('connected');
      for (const { actor, info, status } of world.entities.all()) {
        if (actor.getSnapshot().status !== 'active')
          expect.fail(`A chart stopped after:\n${given.join('\n')}`);
        expectFinite([info, status]);
      }
      expectFinite([client.lifts.all(), client.compartments.all()]);
    }
  }
  expect([...accepted]).toEqual(
    expect.arrayContaining(['retune', 'adopt', 'adoptCompartment', 'place', 'goto']),
  );
});
