import { expect, test } from 'vitest';
import { History } from '../../../machines/workbench/inspection/history';
import { readRecording, writeRecording } from '../../../machines/workbench/inspection/recording';
import { clientFeed } from '../../../web/workbench/inspector/feed';
import { record } from '../../support/feed';
import { virtualNetwork } from '../../support/virtualNetwork';

const [LIFT, CHARTS] = ['lift', 'charts'].map((kind) => ({ kind, id: 'A' }));
const RESERVE = { do: 'reserve', lift: 'A', holder: 'robot', leaseMs: 5000 };

function start() {
  const net = virtualNetwork();
  const { client } = net.join();
  net.clock.advance(0);
  const pass = async (ms = 0) => {
    for (const step of [0, ms, 0]) {
      net.clock.advance(step);
      await Promise.resolve();
    }
    net.clock.advance(0);
  };
  return { ...net, pass, feed: (...subjects) => clientFeed(client, subjects) };
}

const ofService = ({ steps }) => steps.filter(({ actor }) => actor === 'serviceChart:A');

test("a service chart starts, counts its lease on the world's clock and stops, under its lift", async () => {
  const { feed, pass, command, clock } = start();
  const seen = record(feed(LIFT, CHARTS));
  await pass(700);
  const since = clock.now();
  command(RESERVE);
  await pass(1000);
  const late = record(feed(CHARTS));
  await pass(9000);
  const timers = [{ state: 'service.reserved', since, dueAt: since + 5000 }];
  expect(seen.actors.get('serviceChart:A')).toMatchObject({ name: 'service', parent: 'lift:A' });
  expect(ofService(seen).find(({ event }) => event?.type === 'RESERVE')).toMatchObject({ at: since, timers });
  expect(ofService(late)[0]).toMatchObject({ event: null, timers, context: { holder: 'robot' } });
  expect(ofService(seen).at(-1)).toMatchObject({
    at: since + 5000,
    active: expect.arrayContaining(['service.normal']),
  });
  expect(seen.stopped).toEqual(['serviceChart:A']);
  const types = seen.steps.map(({ event }) => event?.type);
  expect(types.indexOf('RESERVE')).toBeLessThan(types.indexOf('SUPERVISE'));
});

test('a chart that is rebuilt from its stored form goes on under the same id', async () => {
  const { feed, pass, command, world } = start();
  const seen = record(feed(CHARTS));
  command(RESERVE);
  await pass(1000);
  const lift = world.lifts.get('A');
  world.entities.edit(lift, { charts: structuredClone(lift.charts) });
  await pass();
  expect(seen.stopped).toEqual(['serviceChart:A']);
  expect(seen.steps.at(-1)).toMatchObject({
    event: null,
    status: 'active',
    timers: [{ state: 'service.reserved' }],
  });
  await pass(5000);
  expect(ofService(seen).at(-1).active).toContain('service.normal');
});

test('a feed of the lift alone holds nothing of the charts above it', async () => {
  const { feed, pass, command } = start();
  const seen = record(feed(LIFT));
  command(RESERVE);
  await pass(2000);
  expect(seen.steps.at(-1).record.service).toBe('reserved');
  expect(JSON.stringify([...seen.actors.keys(), seen.steps])).not.toContain('serviceChart');
});

test('a recording keeps the service chart with its stored form', async () => {
  const { feed, pass, command, clock } = start();
  const history = new History();
  const stop = feed(LIFT, CHARTS).subscribe((event) => history.add(event));
  await pass();
  command(RESERVE);
  await pass(2000);
  stop();
  const stepsOf = ({ entries }) => entries.map(({ step }) => step);
  const { tape } = readRecording(writeRecording({ tape: history.tape(), endsAt: clock.now() }), 'a.json');
  expect(stepsOf(tape)).toEqual(stepsOf(history.tape()));
  expect(stepsOf(tape).findLast(({ stored }) => stored).stored.serviceChart.timers).toHaveLength(1);
  expect(history.familyOf('lift:A')).toEqual(['lift:A', 'serviceChart:A']);
});
