import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { assign, createMachine, fromPromise, raise } from 'xstate';
import { command, refuse } from '../../../machines';
import { History } from '../../../machines/workbench/inspection/history';
import { readRecording, writeRecording } from '../../../machines/workbench/inspection/recording';
import { ScriptLibrary } from '../../../server/engine/world/supervisors/scriptLibrary';
import { playScenario } from '../../../server/simulation/playScenario';
import { loadScenario } from '../../../server/simulation/scenarioFile';
import { clientFeed } from '../../../web/workbench/inspector/feed';
import { toScenario } from '../../../machines/workbench/inspection/scenario';
import { virtualNetwork } from '../../support/virtualNetwork';

const folder = mkdtempSync(join(tmpdir(), 'hoistway-script-stretch-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** It uses each means that could be exported twice, or not at all. */
const porter = createMachine({
  context: ({ input }) => ({ home: input?.home ?? 0 }),
  initial: 'waiting',
  on: {
    HOME: { actions: assign({ home: ({ event }) => event.floor }) },
    BOX: { actions: command({ do: 'toggle', compartment: 'box' }) },
    NUDGE: { actions: command({ do: 'signal', lift: 'B', event: 'FLIP' }) },
    FINISH: '.over',
    BREAK: { actions: () => JSON.parse('') },
  },
  states: {
    waiting: { after: { 2500: 'guarding' } },
    guarding: {
      entry: raise({ type: 'FLIP' }, { delay: 3100 }),
      on: { FLIP: 'leaving', 'lift.asked': { target: 'cross', actions: refuse('locked', 'Not now.') } },
    },
    cross: {
      entry: ['independent', 'normal'].map((value) => command({ do: 'service', value })),
      after: { 1300: 'leaving' },
    },
    leaving: {
      entry: command(({ context }) => ({ do: 'goto', floor: context.home })),
      after: { 4100: 'waiting' },
    },
    over: { type: 'final' },
  },
});
const toggle = createMachine({
  initial: 'a',
  states: { a: { on: { FLIP: 'b' } }, b: { on: { FLIP: 'a' } } },
});
const asker = createMachine(
  { invoke: { src: 'ask' } },
  { actors: { ask: fromPromise(() => new Promise(() => {})) } },
);
const scripts = { porter, toggle, asker };

const building = {
  lifts: [
    { id: 'A', floors: { count: 5 }, script: 'porter' },
    { id: 'B', floors: { count: 5 }, script: 'toggle' },
  ],
  compartments: [{ id: 'box', lift: 'A' }],
};
const subjects = [
  ...['A', 'B'].flatMap((id) => ['lift', 'charts'].map((kind) => ({ kind, id }))),
  { kind: 'compartment', id: 'box' },
];

/** The tape has been through a recording's file. A function in the plan is given the scripts' library. */
async function recordRun(plan, startMs = undefined) {
  const library = new ScriptLibrary(scripts);
  const net = virtualNetwork(building, null, { scripts: library, startMs });
  const { client } = net.join();
  net.clock.advance(0);
  const history = new History();
  clientFeed(client, subjects).subscribe((event) => history.add(event));
  const start = net.clock.now();
  net.clock.advance(0);
  for (const [given, waitMs] of [...plan, [null, 20_000], [null, 0]]) {
    if (typeof given === 'function') given(library);
    else if (given) net.command({ lift: 'A', ...given });
    await Promise.resolve();
    net.clock.advance(waitMs);
  }
  const file = writeRecording({ tape: history.tape(), endsAt: net.clock.now() });
  return { start, tape: readRecording(file, 'run.json').tape };
}

async function load(text, given = scripts) {
  writeFileSync(join(folder, 'stretch.yaml'), text);
  return (await loadScenario(join(folder, 'stretch.yaml'), undefined, () => given)).scenario;
}

test('a stretch with scripts replays from any instant', async () => {
  const floor = fc.integer({ min: 0, max: 4 });
  const signal = (event) => ({ do: 'signal', event });
  const commands = fc.oneof(
    { weight: 3, arbitrary: floor.map((to) => ({ do: 'goto', floor: to })) },
    { weight: 3, arbitrary: floor.map((home) => ({ do: 'script', name: 'porter', input: { home } })) },
    fc.constantFrom('toggle', null).map((name) => ({ do: 'script', name })),
    floor.map((to) => signal({ type: 'HOME', floor: to })),
    { weight: 4, arbitrary: fc.constantFrom('FLIP', 'BOX', 'NUDGE', 'FINISH', 'BREAK').map(signal) },
  );
  const plans = fc.array(fc.tuple(commands, fc.integer({ min: 700, max: 3000 })), {
    minLength: 20,
    maxLength: 20,
  });
  const changes = (lines, key) =>
    lines
      .map((line) => [line.t.toFixed(2), JSON.stringify(line[key])])
      .filter(([, value], index, all) => index > 0 && value !== all[index - 1][1]);
  const seen = { midWay: 0, without: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(plans, fc.integer({ min: 0, max: 15_000 }), async (plan, offset) => {
      const { start, tape } = await recordRun(plan);
      const stretch = { from: start + offset + 0.3, to: start + offset + 18_000 };
      const scenario = await load(toScenario(tape, stretch).yaml);
      const within = ({ t }) => t >= 0 && t < 17_999;
      const trace = [...playScenario(scenario)].filter(within);
      for (const [kind, id, ...keys] of [
        ['lift', 'A', 'state', 'service', 'script'],
        ['lift', 'B', 'script'],
        ['compartment', 'box', 'state'],
      ]) {
        const own = tape.entries
          .filter(({ actor }) => actor.id === `${kind}:${id}`)
          .map(({ step }) => ({
            t: step.at - stretch.from,
            service: 'normal',
            script: null,
            ...step.record,
          }));
        const first = own.findLast(({ t }) => t <= 0);
        for (const key of keys)
          expect(changes([first, ...trace.filter((line) => line[kind] === id && key in line)], key)).toEqual(
            changes([first, ...own.filter(within)], key),
          );
      }
      expect(toScenario(tape, stretch).caveats).toEqual([]);
      seen[scenario.start.lifts.get('A').scriptChart ? 'midWay' : 'without']++;
      seen.refused += Number(trace.some(({ message }) => message === 'Not now.'));
    }),
    { numRuns: 20, seed: 7 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(1);
});

test("an input and a signal are exported whole, with their values' types", async () => {
  const data = {
    texts: ['007', 'true', 'null', '', 'x'.repeat(900)],
    rest: [1.5, -2e30, false, null, {}, []],
  };
  const given = [
    { do: 'script', lift: 'A', name: 'toggle', input: data },
    { do: 'signal', lift: 'A', event: { type: '007', data } },
    { do: 'script', lift: 'A', name: null },
  ];
  const { start, tape } = await recordRun([[null, 100], ...given.map((one) => [one, 100])]);
  const text = toScenario(tape, { from: start, to: start + 1000 }).yaml;
  const { steps, building: read } = await load(text);
  expect(steps.map((step) => step.command)).toEqual(given);
  expect(read.lifts[0].initialScript).toBe('porter');
});

test('a start whose script is not given is refused by name', async () => {
  const { start, tape } = await recordRun([[{ do: 'script', name: 'asker' }, 100]]);
  await expect(
    load(toScenario(tape, { from: start + 50, to: start + 90 }).yaml, { porter, toggle }),
  ).rejects.toThrow(/the start of "A".*There is no script "asker"/);
});

test.each([
  ['runs a promise or a callback', [{ do: 'script', name: 'asker' }]],
  ['holds a time', [{ do: 'signal', event: { type: 'HOME', floor: 1e12 } }]],
  ['was reloaded', [null, (library) => library.replace({ ...scripts, porter: porter.provide({}) })]],
])('the export says that a script %s', async (reason, plan) => {
  const { start, tape } = await recordRun(
    plan.map((given) => [given, 100]),
    1e12,
  );
  expect(toScenario(tape, { from: start + 50, to: start + 900 }).caveats).toEqual([
    expect.stringContaining(reason),
  ]);
});

test('a feed that finds everything again as it left it is no reason for doubt', async () => {
  const { start, tape } = await recordRun([]);
  const last = new Map(tape.entries.map((entry) => [entry.actor.id, entry]));
  const at = tape.entries.at(-1).time + 1;
  const again = [...last.values()].map((entry) => ({ ...entry, step: { ...entry.step, event: null, at } }));
  const entries = [...tape.entries, ...again];
  expect(toScenario({ ...tape, entries }, { from: start + 50, to: at + 1 }).caveats).toEqual([]);
});

test('a history without the stored script starts without it, and says so', async () => {
  const { start, tape } = await recordRun([]);
  const entries = tape.entries.filter(({ actor }) => actor.id !== 'scriptChart:A');
  const text = toScenario({ ...tape, entries }, { from: start + 50, to: start + 9000 }).yaml;
  expect(text).toMatch(/^# Lift "A": its script "porter" was under way/);
  expect([...playScenario(await load(text))]).toEqual([{ t: 0, lift: 'A', script: null }]);
});
