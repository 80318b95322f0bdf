import { expect, onTestFinished, test } from 'vitest';
import { cabinMachine, compartmentMachine, riderMachine } from '../../machines';
import { doorStates } from '../../machines/lift/door';
import { serviceMachine } from '../../machines/service/service';
import { collect } from './collector';
import { mutantsOf } from './mutants';
// The suites load these late, which must not count towards a trial's time.
import '../../server';
import '../../web/client';

const REQUIRED_SHARE = 0.95;
const MAX_STEPS_A_TEST = 1000;
const TEST_LIMIT_MS = 10_000;

const suites = {
  cabin: await collect(() => import('../generated/cabin.test')),
  service: await collect(() => import('../generated/service.test')),
  door: await collect(() => import('../generated/door.test')),
  compartment: await collect(() => import('../generated/compartment.test')),
  rider: await collect(() => import('../generated/rider.test')),
};

// The server runs the door's states only where the cabin nests them, so that is where they are mutated.
const isOfDoor = ({ state }) => Object.keys(doorStates).some((key) => state === `cabin.doors.${key}`);
const charts = {
  cabin: { mutants: mutantsOf(cabinMachine).filter((mutant) => !isOfDoor(mutant)), tests: suites.cabin },
  service: { mutants: mutantsOf(serviceMachine), tests: suites.service },
  door: { mutants: mutantsOf(cabinMachine).filter(isOfDoor), tests: [...suites.door, ...suites.cabin] },
  compartment: { mutants: mutantsOf(compartmentMachine), tests: suites.compartment },
  rider: { mutants: mutantsOf(riderMachine), tests: suites.rider },
};

const chosen = process.env.CHARTS?.split(',') ?? Object.keys(charts);

let steps = 0;
let crash = (error) => console.error(error);

/** A mutant may loop without ever yielding, where no time-out can reach it. */
function boundSteps(machine) {
  machine.options = { ...machine.options, maxIterations: MAX_STEPS_A_TEST };
  const { transition } = machine;
  machine.transition = (...args) => {
    if (++steps > MAX_STEPS_A_TEST) throw new Error('The chart took too many steps.');
    return transition.apply(machine, args);
  };
}

/** Why a test failed, or null. An error that the server throws outside the test counts too. */
async function failureOf({ run }) {
  steps = 0;
  let timer;
  const stopped = new Promise((resolve) => {
    crash = (error) => resolve({ how: 'a crash', error });
    timer = setTimeout(() => resolve({ how: 'a time-out' }), TEST_LIMIT_MS);
  });
  const ran = run().then(
    () => null,
    (error) => ({ how: 'a failed check', error }),
  );
  const failure = await Promise.race([ran, stopped]);
  clearTimeout(timer);
  // XState reports an actor's error from a timer. It must not be charged to the next mutant.
  if (failure) await new Promise((resolve) => setTimeout(resolve, 5));
  return failure;
}

async function firstFailure(tests) {
  for (const [index, candidate] of tests.entries()) {
    const failure = await failureOf(candidate);
    if (!failure) continue;
    // Neighbouring mutants tend to fall to the same test, so it goes first next time.
    tests.unshift(...tests.splice(index, 1));
    return failure;
  }
  return null;
}

async function trial(mutant, tests) {
  const undo = mutant.apply();
  const failure = await firstFailure(tests).finally(undo);
  const cause = failure && (failure.error?.message.split('\n')[0] ?? failure.how);
  console.log(failure ? `caught    ${mutant.name}  <-  ${cause}` : `survived  ${mutant.name}`);
  return { name: mutant.name, failure };
}

async function expectUnmutatedToPass() {
  for (const [name, tests] of Object.entries(suites)) {
    expect(tests.length, `tests of ${name}`).toBeGreaterThan(0);
    expect(await firstFailure(tests), `the unmutated ${name}`).toBeNull();
  }
}

test('the generated suites catch at least 95% of the mutants', async () => {
  expect(Object.keys(charts), 'the names in CHARTS').toEqual(expect.arrayContaining(chosen));
  const onCrash = (error) => crash(error);
  process.on('uncaughtException', onCrash);
  onTestFinished(() => void process.off('uncaughtException', onCrash));
  [cabinMachine, serviceMachine, compartmentMachine, riderMachine].forEach(boundSteps);
  await expectUnmutatedToPass();

  const trials = [];
  for (const chart of chosen) {
    const { mutants, tests } = charts[chart];
    const results = [];
    for (const mutant of mutants) results.push(await trial(mutant, tests));
    console.log(`${chart}: ${results.filter(({ failure }) => failure).length} of ${results.length} caught`);
    trials.push(...results);
  }
  // Again, to show that no mutant left damage behind for which later ones were blamed.
  await expectUnmutatedToPass();

  const ways = trials.flatMap(({ failure }) => failure?.how ?? []);
  for (const { name, failure } of trials) if (!failure) console.log(`Survived: ${name}`);
  for (const way of new Set(ways))
    console.log(`Caught by ${way}: ${ways.filter((how) => how === way).length}`);
  const share = ways.length / trials.length;
  console.log(`${ways.length} of ${trials.length} mutants caught (${(share * 100).toFixed(1)}%)`);
  expect(share).toBeGreaterThanOrEqual(REQUIRED_SHARE);
});
