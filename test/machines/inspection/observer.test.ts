import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createActor, createMachine, emit, fromPromise, sendParent, sendTo, waitFor } from 'xstate';
import { ActorObserver } from '../../../machines/workbench/inspection/observer';

/** Starts a machine under an observer, and keeps each step that is delivered. */
function observed(config, hidden) {
  const [steps, sent] = [[], []];
  let now = 0;
  const observer = new ActorObserver({
    idOf: ({ id }) => id,
    timeOf: () => now++,
    isWanted: () => true,
    hidden,
    deliver(frames) {
      sent.push(...frames);
      for (const { type, sessionId, state, detail } of frames) {
        if (type !== 'service.state') continue;
        const { _event, context } = JSON.parse(state);
        steps.push({ ...detail, context, line: `${sessionId} ${_event.name}` });
      }
    },
  });
  const inspect = (event) => observer.observe(event);
  const actor = createActor(createMachine({ id: 'm', ...config }), { id: 'root', inspect });
  actor.subscribe({ error() {} });
  return { actor: actor.start(), observer, steps, sent, lines: () => steps.map(({ line }) => line) };
}

test('a step comes before the steps that it causes in other actors', async () => {
  const job = createMachine({
    initial: 'idle',
    states: {
      idle: { on: { WORK: 'busy' } },
      busy: { invoke: { id: 'fetch', src: fromPromise(async () => 1), onDone: 'over' } },
      over: { type: 'final', entry: sendParent({ type: 'REPORT' }) },
    },
  });
  const { actor, lines, steps } = observed({
    invoke: { id: 'job', src: job, onDone: '.over' },
    initial: 'waiting',
    states: { waiting: { on: { GO: { actions: sendTo('job', { type: 'WORK' }) } } }, over: {} },
  });
  actor.send({ type: 'GO' });
  await waitFor(actor, (snapshot) => snapshot.matches('over'));
  expect(lines()).toEqual([
    'root xstate.init',
    'job xstate.init',
    'root GO',
    'job WORK',
    'fetch xstate.init',
    'fetch xstate.promise.resolve',
    'job xstate.done.actor.fetch',
    'root REPORT',
    'root xstate.done.actor.job',
  ]);
  const times = steps.map(({ at }) => at);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
});

test.each([
  ['the host asks', ({ observer }) => observer.reportFailures(), []],
  ['the next event comes', ({ actor }) => actor.send({ type: 'NEXT' }), ['root NEXT']],
])('a child that throws holds up the steps behind it only until %s', (_, release, more) => {
  const smash = () => JSON.parse('{');
  const child = createMachine({ on: { DROP: { actions: smash } } });
  const run = observed({
    invoke: { id: 'child', src: child, onError: {} },
    on: { GO: { actions: sendTo('child', { type: 'DROP' }) } },
  });
  run.actor.send({ type: 'GO' });
  release(run);
  expect(run.lines().slice(2)).toEqual(['root GO', 'child DROP', 'root xstate.error.actor.child', ...more]);
});

test('the first step has the `always` transitions taken at the start, and the last has the output', () => {
  const { actor, steps } = observed({
    context: { cups: 2 },
    output: { served: true },
    initial: 'a',
    states: { a: { always: 'b' }, b: { on: { END: 'c' } }, c: { type: 'final' } },
  });
  actor.send({ type: 'END' });
  expect(steps.map(({ transitions, context }) => [transitions, context])).toEqual([
    [['m.a::0'], { cups: 2 }],
    [['m.b:END:0'], { '(output)': { served: true }, cups: 2 }],
  ]);
});

test('of transitions that conflict across regions, a step has those whose actions XState ran', () => {
  const sources = ['p', 'l', 'l1', 'r', 'r1', 'r11', 's', 's1'];
  const targets = [...sources, 'l2', 'r2', 'r12', 'out'].map((id) => `#${id}`);
  const handler = fc.record({ target: fc.constantFrom(undefined, ...targets), reenter: fc.boolean() });
  const handlers = fc.record(Object.fromEntries(sources.map((id) => [id, handler])), { requiredKeys: [] });
  const agrees = (given) => {
    const ran = [];
    const state = (id, states = {}) => ({
      id,
      initial: Object.keys(states)[0],
      states,
      on: given[id] && { GO: { ...given[id], actions: () => ran.push(`${id}:GO:0`) } },
    });
    const regions = {
      l: state('l', { l1: state('l1'), l2: state('l2') }),
      r: state('r', { r1: state('r1', { r11: state('r11'), r12: state('r12') }), r2: state('r2') }),
      s: state('s', { s1: state('s1') }),
    };
    const p = { ...state('p', regions), type: 'parallel', initial: undefined };
    const { actor, steps } = observed(state('m', { p, out: state('out') }));
    actor.send({ type: 'GO' });
    expect(steps.at(-1).transitions).toEqual(ran);
  };
  fc.assert(fc.property(handlers, agrees), { seed: 1, numRuns: 150 });
});

test('hidden keys are in no frame, wherever they are held', async () => {
  const data = { list: [{ pin: 'secret' }], map: new Map([['pin', { of: 'secret' }]]), open: 'plain' };
  const { actor, sent, steps } = observed(
    {
      context: data,
      output: data,
      initial: 'idle',
      states: {
        idle: { on: { GO: { target: 'asking', actions: emit({ type: 'ASKED', data }) } } },
        asking: { invoke: { src: fromPromise(async () => data), input: data, onDone: 'failing' } },
        failing: { invoke: { src: fromPromise(() => Promise.reject(data)), onError: 'over' } },
        over: { type: 'final' },
      },
    },
    new Set(['pin']),
  );
  actor.send({ type: 'GO', data });
  await waitFor(actor, ({ status }) => status === 'done');
  const shown = { list: [{ pin: '[redacted]' }], map: [['pin', '[redacted]']], open: 'plain' };
  expect(JSON.stringify(sent)).not.toContain('secret');
  expect(steps.at(-1).context).toEqual({ ...shown, '(output)': shown });
  expect(steps.find(({ status }) => status === 'error').context['(error)']).toEqual(shown);
  expect(actor.getSnapshot().context.list[0].pin).toBe('secret');
});

test('one event object from several senders is credited to each in turn', () => {
  const reply = { type: 'NOTED' };
  const src = createMachine({ on: { ASK: { actions: sendParent(reply) } } });
  const { actor, steps } = observed({
    invoke: ['a', 'b'].map((id) => ({ id, src })),
    on: { GO: { actions: ['a', 'b'].map((id) => sendTo(id, { type: 'ASK' })) } },
  });
  actor.send({ type: 'GO' });
  actor.send(reply);
  expect(steps.filter(({ line }) => line === 'root NOTED').map(({ sender }) => sender)).toEqual([
    'a',
    'b',
    null,
  ]);
});
