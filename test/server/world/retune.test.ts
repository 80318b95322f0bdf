import { expect, test } from 'vitest';
import { startServer, TOKEN } from '../../support/server';

const floors = { count: 30, spacing: 3.5 };
const building = {
  profiles: { express: { doorDwellMs: 1 } },
  lifts: [
    { id: 'A', floors },
    { id: 'B', floors },
    { id: 'C', floors, profile: 'express' },
  ],
};

test('editing a profile retunes each lift that shares it, from its next leg', async () => {
  const { join } = await startServer({ building });
  const client = await join(TOKEN);
  await client.request('A', 20);
  const values = { accelExponent: 2, brakeExponent: 2 };
  expect(await client.command({ do: 'retune', profile: 'default', values })).toEqual({ ok: true });
  await client.request('B', 20);
  await client.request('C', 20);
  expect(client.lifts.all().map((lift) => [lift.tuning.accelExponent, Math.round(lift.travelMs)])).toEqual([
    [2, 19141],
    [2, 28000],
    [0.5, 19141],
  ]);
});

test('a bad profile is refused with its cause', async () => {
  const client = await (await startServer({ building })).join(TOKEN);
  expect(await client.command({ do: 'retune', profile: 'default', values: { cruseSpeed: 2 } })).toMatchObject(
    {
      reason: 'invalid',
      message: expect.stringContaining('cruiseSpeed'),
    },
  );
});
