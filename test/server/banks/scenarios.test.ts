import { expect, test } from 'vitest';
import { toScenario } from '../../../machines/workbench/inspection/scenario';
import { playScenario } from '../../../server/simulation/playScenario';
import { loadScenario } from '../../../server/simulation/scenarioFile';
import { clientFeed } from '../../../web/workbench/inspector/feed';
import { record } from '../../support/feed';
import { folderWith } from '../../support/files';
import { randomFrom } from '../../support/random';
import { virtualNetwork } from '../../support/virtualNetwork';
import { car, hall } from './rig';

const load = async (text) => (await loadScenario(folderWith({ 'run.yaml': text })('run.yaml'))).scenario;

test("a scenario's player calls a bank in any bucket, and a full car waits", async () => {
  const steps = [
    { at: 0, do: 'load', lift: 'A', value: 13 },
    { at: 10, ...hall(4, 'up', { bucket: 3, as: 'player' }) },
    { at: 900, do: 'load', lift: 'A', value: 2 },
  ];
  const [first] = playScenario(
    await load(JSON.stringify({ building: { lifts: [car('A', { bucket: 3 })] }, steps })),
  );
  expect(first).toMatchObject({ t: 900, lift: 'A', state: 'moving', target: 4 });
});

test.each([1, 2, 3, 4, 5, 6])(
  'an exported stretch with hall calls replays as it was recorded: seed %i',
  async (seed) => {
    const { below, pick } = randomFrom(seed);
    const ids = ['A', 'B'];
    const net = virtualNetwork({
      lifts: ids.map((id) => car(id, { bucket: 3, park: { floor: 0, afterMs: 2000 } })),
    });
    const { client } = net.join();
    net.clock.advance(0);
    const seen = record(
      clientFeed(
        client,
        ids.map((id) => ({ kind: 'lift', id })),
      ),
    );
    const [from, to] = [net.clock.now() + 9000.3, net.clock.now() + 70_000];
    net.clock.advance(0);
    for (let step = 0; step < 40; step++) {
      const call = hall(1 + below(8), pick(['up', 'down']), { bucket: 3 });
      if (step < 20)
        net.command(pick([call, call, call, { do: 'load', lift: pick(ids), value: pick([0, 0, 13]) }]));
      await Promise.resolve();
      net.clock.advance(1500 + below(1500));
    }
    const scenario = await load(toScenario(seen.history.tape(), { from, to }).yaml);
    const carried = [...scenario.start.lifts.values()].flatMap(({ hallCalls = [] }) => hallCalls);
    expect(carried.filter(({ since }) => since > 0)).toEqual([]);
    expect(scenario.steps.map(({ command }) => command.do)).toContain('hall');
    const trace = [...playScenario(scenario)];
    for (const id of ids) {
      const own = seen.steps.filter(({ actor }) => actor === `lift:${id}`);
      const recorded = own
        .filter(
          ({ at, record }, index) =>
            at > from && at <= to && record.state === 'open' && own[index - 1].record.state !== 'open',
        )
        .map(({ at, record }) => ({ t: expect.closeTo(at - from, 3), floor: record.floor }));
      expect(trace.filter(({ lift, state }) => lift === id && state === 'open')).toMatchObject(recorded);
    }
  },
);
