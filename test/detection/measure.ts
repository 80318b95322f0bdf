import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { __unsafe_getAllOwnEventDescriptors as heardIn } from 'xstate';
import { getShortestPaths, getSimplePaths } from 'xstate/graph';
import { Explorer } from '../../machines/workbench/testgen/explorer';
import { waiting } from '../../machines/workbench/testgen/moves';
import { pathPlayer } from '../../machines/workbench/testgen/pathPlayer';
import { resultOf } from '../../machines/workbench/testgen/steps';
import { generateTests } from '../../machines/workbench/testgen/suite';
import * as autosave from './charts/autosave';
import * as breaker from './charts/breaker';
import * as limiter from './charts/limiter';
import * as safe from './charts/safe';
import * as session from './charts/session';
import * as uploader from './charts/uploader';
import { faultsIn, numbersIn } from './faults';
import { differs } from './judge';
import { adapterTo, compile, passes } from './rig';

export const CHARTS = { breaker, safe, uploader, session, autosave, limiter };
export const STRONGEST = '`--cover complete --walks 100`';
const MAX_SEARCH_STEPS = 500_000;

const eventsOf = (values = {}) =>
  Object.entries(values).flatMap(([type, list]) => list.map((value) => ({ type, value })));

/** `xstate/graph` has no clock, so each of its `after` events becomes a wait until that timer is due. */
function graphSuite(getPaths, machine, model) {
  const explorer = new Explorer(machine, model);
  const events = (snapshot) =>
    heardIn(snapshot).flatMap((type) => {
      const samples = model.events.filter((sample) => sample.type === type);
      return samples.length > 0 ? samples : [{ type }];
    });
  function follow(visit, event) {
    if (!event.type.startsWith('xstate.')) return explorer.step(visit, { move: { send: event } });
    const timer = visit.outcome.timers.find((one) => one.event.type === event.type);
    return timer ? explorer.step(visit, waiting(timer.dueInMs)) : visit;
  }
  // Simple paths are many, and share their beginnings.
  const branch = (visit, before) => ({
    visit,
    steps: visit === before?.visit ? before.steps : [...(before?.steps ?? []), stepOf(visit)],
    next: {},
  });
  const stepOf = ({ via, outcome }) => ({
    ...(via?.option.move ?? { start: true }),
    ...resultOf(outcome, model),
  });
  const root = branch(explorer.starts[0], null);
  const grow = (from, { event }) =>
    (from.next[JSON.stringify(event)] ??= branch(follow(from.visit, event), from));
  return getPaths(machine, { events }).map(({ steps }) => steps.reduce(grow, root).steps);
}

/** Simple paths multiply with every choice in a chart. Where they are too many, the shortest stand in. */
function simplePaths(machine, options) {
  let searched = 0;
  const tooMany = new Error(`${machine.id} has too many simple paths, so its shortest paths stand in.`);
  function serializeState({ value, context }) {
    if (++searched > MAX_SEARCH_STEPS) throw tooMany;
    return JSON.stringify([value, context]);
  }
  try {
    return getSimplePaths(machine, { ...options, serializeState });
  } catch (error) {
    if (error !== tooMany) throw error;
    console.log(error.message);
    return getShortestPaths(machine, options);
  }
}

function suitesOf(machine, model, seed) {
  const ours = (options) => () => {
    const { tests, limitHit } = generateTests(machine, { model, ...options });
    assert.equal(limitHit, false, `${machine.id} is past the limit`);
    return tests.map(({ steps }) => steps);
  };
  return {
    '`xstate/graph`, shortest paths': () => graphSuite(getShortestPaths, machine, model),
    '`xstate/graph`, simple paths': () => graphSuite(simplePaths, machine, model),
    '`--cover transitions`': ours({}),
    '`--cover complete`': ours({ cover: 'complete' }),
    [STRONGEST]: ours({ cover: 'complete', walks: 100, seed }),
  };
}

/** Plants every fault in one system, and plays each kind of suite on those that change its behaviour. */
export async function measure(name, { seed = 1 } = {}) {
  const { machine, samples = {}, otherValues, observe } = CHARTS[name];
  const source = readFileSync(new URL(`systems/${name}.js`, import.meta.url), 'utf8');
  const original = compile(source);
  const model = { events: eventsOf(samples), observe, hiddenState: true, adapter: adapterTo(original) };

  const bare = Object.keys(original({ now: () => 0 })).filter(
    (type) => type !== 'view' && !(type in samples),
  );
  const events = [...model.events, ...eventsOf(otherValues), ...bare.map((type) => ({ type }))];
  const trial = { events, numbers: numbersIn(source), moves: 200_000 };
  assert.equal(differs(original, original, trial), false);
  const planted = faultsIn(source).map((fault) => ({
    name: `${name}, ${fault.name}`,
    create: compile(fault.source),
  }));
  const faults = planted.filter(({ create }) => differs(original, create, trial));

  const play = pathPlayer({ machine, model, expect: null });
  const results = {};
  for (const [kind, generate] of Object.entries(suitesOf(machine, model, seed))) {
    const before = process.cpuUsage();
    const paths = generate();
    for (const steps of paths) await play(steps);
    const { user, system } = process.cpuUsage(before);
    // A path that only begins another can catch nothing more.
    const inner = new Set(paths.flatMap((steps) => steps.slice(0, -1)));
    const longest = paths.filter((steps) => !inner.has(steps.at(-1)));
    assert.ok(passes(original, longest));
    const missed = faults.filter(({ create }) => passes(create, longest)).map((fault) => fault.name);
    results[kind] = { missed, tests: paths.length, steps: paths.flat().length, ms: (user + system) / 1000 };
    if (kind !== STRONGEST) continue;
    for (const fault of planted.filter((one) => !faults.includes(one)))
      assert.ok(passes(fault.create, paths), `The judge overlooked ${fault.name}`);
  }
  return { planted: planted.length, faults: faults.length, results };
}
