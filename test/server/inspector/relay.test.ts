import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { io } from 'socket.io-client';
import { expect, onTestFinished, test } from 'vitest';
import { FrameLog } from '../../../server/socketio/inspector/frameLog';
import { startRelay } from '../../../server/socketio/inspector/relay';
import { inspect } from '../../../web/workbench/publisher/inspect';
import { relayFeed } from '../../../web/workbench/inspector/feed';
import { record } from '../../support/feed';

async function relay() {
  const started = await startRelay(0);
  onTestFinished(() => started.close());
  return started;
}

/** Runs a program against the built package until it ends by itself. */
async function runProgram(url, body, xstate = 'xstate') {
  const source = `
    import { assign, createActor, createMachine, fromPromise, sendParent, waitFor } from '${xstate}';
    import { inspect } from 'hoistway/inspect';
    const url = ${JSON.stringify(url)};
    const kettle = createMachine({
      id: 'kettle',
      initial: 'heating',
      states: { heating: { after: { 20: { target: 'hot', actions: sendParent({ type: 'BOILED' }) } } }, hot: {} },
    });
    const loop = { rows: Array(1e6).fill('row') };
    loop.self = loop;
    const tea = createMachine({
      id: 'tea',
      context: { loop, cups: 0 },
      initial: 'boiling',
      on: { POUR: { actions: assign({ cups: ({ context }) => context.cups + 1 }) }, DROP: { actions: () => { throw new Error('smashed'); } } },
      states: {
        boiling: { invoke: { id: 'kettle', src: kettle }, on: { BOILED: 'steeping' } },
        steeping: { invoke: { id: 'timer', src: fromPromise(async () => 'brewed'), onDone: 'ready' } },
        ready: {},
      },
    });
    ${body}
    await waitFor(actor, (state) => state.matches('ready'));
    console.log(actor.getSnapshot().context.cups);`;
  return promisify(execFile)(process.execPath, ['--input-type=module', '--eval', source]);
}

const TWO_LINES = 'const actor = createActor(tea, { inspect: inspect({ url }) }).start();';
const LATER = 'const actor = createActor(tea).start(); inspect(actor, { url });';
const BUSY = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);';

test.each([
  ['from its start', TWO_LINES],
  ['once when attached twice', `${TWO_LINES} inspect(actor, { url });`],
  ['though it is busy for longer than it would wait', `${TWO_LINES} ${BUSY}`],
  ['when attached later', LATER],
  ['from its start on XState 5.9', TWO_LINES, 'xstate5.9'],
  ['when attached later on XState 5.9', LATER, 'xstate5.9'],
])('a program and its children are seen %s, by a page that opens after it ended', async (_, body, xstate) => {
  const { url } = await relay();
  await runProgram(url, `${body} actor.send({ type: 'WHISTLE' });`, xstate);
  const seen = record(relayFeed(url));
  await expect.poll(() => seen.stopped.length).toBe(3);
  const byName = Object.fromEntries([...seen.actors.values()].map((actor) => [actor.name, actor]));
  expect(byName).toMatchObject({
    tea: { parent: null },
    kettle: { parent: byName.tea.id },
    timer: { chart: null },
  });
  const stepFor = (type) => seen.steps.find(({ event }) => event?.type === type);
  expect(seen.steps.filter(({ event }) => event?.type === 'WHISTLE')).toMatchObject([{ transitions: [] }]);
  expect(stepFor('BOILED')).toMatchObject({
    sender: byName.kettle.id,
    transitions: ['tea.boiling:BOILED:0'],
  });
  const [timer] = seen.steps.flatMap(({ timers }) => timers);
  expect([timer.state, timer.dueAt - timer.since]).toEqual(['kettle.heating', 20]);
  expect(stepFor('BOILED').context.loop.self).toBe('[circular]');
});

test('with no inspector the program runs, prints nothing extra and ends', async () => {
  const { url, close } = await relay();
  await close();
  expect(await runProgram(url, TWO_LINES)).toEqual({ stdout: '0\n', stderr: '' });
});

test('actors with the same session id, as two copies of XState give, are kept apart', async () => {
  const { url } = await relay();
  const seen = record(relayFeed(url));
  const twin = `const twin = createActor(createMachine({}), { id: 'twin', inspect: inspect({ url }) });`;
  await runProgram(url, `${TWO_LINES} ${twin} twin.sessionId = actor.sessionId; twin.start();`);
  await expect
    .poll(() => [...seen.actors.values()].map(({ name }) => name).sort())
    .toEqual(['kettle', 'tea', 'timer', 'twin']);
});

test('an XState that is too old to follow gets one warning, and the program goes on', async () => {
  const { url } = await relay();
  const old = `delete Object.getPrototypeOf(createActor(kettle)).on; ${TWO_LINES}`;
  expect(await runProgram(url, old)).toEqual({
    stdout: '0\n',
    stderr: 'Hoistway can follow a running actor only with XState 5.9 or later. Upgrade xstate.\n',
  });
});

test('an address without its scheme is refused with an example', () => {
  expect(() => inspect({ url: 'localhost:0' })).toThrow('such as http://127.0.0.1:4601');
});

test('a burst is skipped rather than queued, and the inspector still ends on the true state', async () => {
  const { url } = await relay();
  const seen = record(relayFeed(url));
  const { stdout } = await runProgram(
    url,
    `${TWO_LINES} for (let i = 0; i < 20000; i++) actor.send({ type: 'POUR' });`,
  );
  expect(stdout).toBe('20000\n');
  await expect.poll(() => seen.steps.some(({ context }) => context.cups === 20000)).toBe(true);
  expect(seen.steps.length).toBeLessThan(1100);
});

test('an actor that throws is shown as failed', async () => {
  const { url } = await relay();
  const seen = record(relayFeed(url));
  await runProgram(
    url,
    `${TWO_LINES}
    const clumsy = createActor(tea, { inspect: inspect({ url }) });
    clumsy.subscribe({ error() {} });
    clumsy.start().send({ type: 'DROP' });`,
  );
  await expect
    .poll(() => seen.steps.find(({ status }) => status === 'error')?.context['(error)'])
    .toBe('Error: smashed');
});

test.each([
  ['/programs', 'http://localhost:5173', 'connect'],
  ['/programs', 'http://site.example', 'connect_error'],
  ['/viewers', 'http://localhost:5173', 'connect_error'],
])('%s from a page at %s ends in %s', async (namespace, origin, outcome) => {
  const { url } = await relay();
  const socket = io(url + namespace, { transports: ['websocket'], forceNew: true, extraHeaders: { origin } });
  onTestFinished(() => void socket.close());
  const first = await Promise.race(
    ['connect', 'connect_error'].map(
      (name) => new Promise((resolve) => socket.once(name, () => resolve(name))),
    ),
  );
  expect(first).toBe(outcome);
});

test('history is bounded, and a late reader still learns of every running actor', () => {
  const log = new FrameLog();
  log.add({ type: 'service.register', sessionId: 'a', state: 'first' });
  for (let count = 1; count <= 10_005; count++)
    log.add({ type: 'service.state', sessionId: 'a', state: String(count) });
  const { frames } = log.read(0, Infinity);
  expect(frames).toHaveLength(10_001);
  expect(frames.slice(0, 2)).toMatchObject([{ type: 'service.register', state: '5' }, { state: '6' }]);
});
