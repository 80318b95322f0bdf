import { InvalidArgumentError, type Command } from 'commander';
import { counted, printable } from '../../machines/building/reader/wording';
import { DEFAULT_LIMIT } from '../../machines/workbench/testgen/limit';
import type { TestSuite } from '../../machines/workbench/testgen/suite';
import type { TestOrder } from './machines/writeTests';
import { MACHINE_HELP } from './chart';
import { EXIT_FAILED } from './flags';

const HELP = `
Examples:
  hoistway testgen src/checkout.ts --out test/checkout.test.ts
  hoistway testgen src/checkout.ts --model test/checkout.model.ts --out test/checkout.test.ts
  hoistway testgen door --out door.test.js --json

A model is a module that exports an object with any of:
  input      the machine's input
  events     sample events, or a function from a snapshot to them
  actors     { [id or src]: { outputs, errors } } for invoked actors
  stateKey   the part of a snapshot's context that tells situations apart
  observe    further values to expect after every step
  adapter    { start, send, wait, resolve, reject, check, stop } for your real system

The exit status is 1 when the search reached its limit. The file is written all the same.`;

const boundingAdvice = (limit: number): string =>
  `The search stopped at its limit of ${limit} steps: the state space is endless or very large.
Bound it with a model (--model) whose stateKey leaves out counters, times and growing lists, as in
  stateKey: ({ context }) => Math.min(context.count, 3)
or give fewer event samples, or raise --limit.`;

function parseLimit(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Use a whole number from 1 to 999999999.');
  return Number(text);
}

const summary = ({ tests, transitions, uncovered }: TestSuite, out: string): string =>
  [
    `Wrote ${counted(tests.length, 'test')} to ${out}, covering ${transitions.covered} of ${counted(transitions.total, 'transition')}.`,
    ...(uncovered.length > 0 ? ['Not covered:'] : []),
    ...uncovered.map(({ id, message }) => `  ${id}  ${message}`),
  ]
    .map(printable)
    .join('\n');

export function registerTestgen(program: Command): void {
  program
    .command('testgen')
    .description('Write a Vitest file that takes every reachable transition of a machine.')
    .argument('<machine>', MACHINE_HELP)
    .requiredOption('--out <file>', 'the test file to write, as .ts or .js')
    .option('--model <file>', 'a module with samples and an adapter, as FILE[#export]')
    .option('--limit <steps>', 'how many steps the search may try', parseLimit, DEFAULT_LIMIT)
    .option('--json', 'print the coverage as JSON')
    .addHelpText('after', HELP)
    .action(async (spec: string, order: TestOrder & { json?: boolean }) => {
      const { writeTests } = await import('./machines/writeTests');
      const suite = await writeTests(spec, order);
      const { tests, transitions, uncovered, limitHit } = suite;
      const { out, limit, json } = order;
      console.log(
        json
          ? JSON.stringify({ out, tests: tests.length, transitions, uncovered, limit, limitHit })
          : summary(suite, out),
      );
      if (limitHit) {
        console.error(boundingAdvice(limit));
        process.exitCode = EXIT_FAILED;
      }
    });
}
