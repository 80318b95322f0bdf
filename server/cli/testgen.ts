import { InvalidArgumentError, Option, type Command } from 'commander';
import { COVERS, DEFAULT_LIMIT, GUARD_MODES, MAX_WALKS } from '../../machines/workbench/testgen/options';
import type { TestOrder } from './machines/writeTests';
import { MACHINE_HELP } from './chart';
import { EXIT_FAILED } from './flags';

const HELP = `
Examples:
  hoistway testgen src/checkout.ts --guards free --out test/checkout.test.ts
  hoistway testgen src/checkout.ts --init test/checkout.model.ts
  hoistway testgen src/checkout.ts --model test/checkout.model.ts --cover complete --walks 200 --out test/checkout.test.ts
  hoistway testgen door --out door.test.js --json

A model is a module that exports an object with any of:
  input       the machine's input, or several as inputs
  events      sample events, or a function from a snapshot to them
  actors      { [id or src]: { outputs, errors } } for invoked actors
  impossible  whether a move cannot happen in your real system
  stateKey    the part of a snapshot's context that tells situations apart
  observe     further values to expect after every step
  invariants  rules by name, which must hold after every step
  adapter     { start, send, wait, resolve, reject, arrange, check, stop } for your real system

The exit status is 1 when the search reached its limit. The file is written all the same.`;

type Flags = Partial<TestOrder> & { readonly limit: number; readonly init?: string; readonly json?: boolean };

const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
      throw new InvalidArgumentError(`Use a whole number from ${least} to ${most}.`);
    return Number(text);
  };

export function registerTestgen(program: Command): void {
  program
    .command('testgen')
    .description('Write a Vitest file that takes every reachable transition of a machine.')
    .argument('<machine>', MACHINE_HELP)
    .option('--out <file>', 'the test file to write, as .ts or .js')
    .addOption(new Option('--init <file>', 'write a model to start from, as .ts or .js').conflicts('model'))
    .option('--model <file>', 'a module with samples and an adapter, as FILE[#export]')
    .addOption(
      new Option(
        '--cover <what>',
        'complete also tests what must not happen, and hidden counters and timers',
      ).choices(COVERS),
    )
    .option('--walks <count>', 'add this many random walks', wholeNumber(1, MAX_WALKS))
    .option('--seed <number>', 'which walks', wholeNumber(0, 2 ** 32 - 1), 1)
    .addOption(
      new Option(
        '--guards <how>',
        "free lets each path choose the guards' outcomes, and needs no samples",
      ).choices(GUARD_MODES),
    )
    .addOption(
      new Option('--to <state>', 'write only the shortest path to this state').conflicts(['cover', 'walks']),
    )
    .option(
      '--limit <steps>',
      'how many steps the search may try',
      wholeNumber(1, 999_999_999),
      DEFAULT_LIMIT,
    )
    .option('--json', 'print the coverage as JSON')
    .addHelpText('after', HELP)
    .action(async (spec: string, { init, ...flags }: Flags, command: Command) => {
      const written =
        init === undefined
          ? undefined
          : await (await import('./machines/writeModel')).writeModel(spec, init, flags);
      if (written) (flags.json ? console.error : console.log)(written.message);
      const model = written && { file: written.file, typed: written.typed, todos: written.todos };
      if (flags.out === undefined) {
        if (!model) command.error("error: required option '--out <file>' not specified, nor '--init <file>'");
        if (flags.json) console.log(JSON.stringify({ model }));
        return;
      }
      const order = { ...flags, out: flags.out, model: init ?? flags.model };
      const { writeTests } = await import('./machines/writeTests');
      const { boundingAdvice, summary } = await import('./machines/testReport');
      const suite = await writeTests(spec, order);
      const { testCount: tests, transitions, cases, allCasesCounted, uncovered, limitHit } = suite;
      const { out, limit, json } = order;
      const growing = suite.growth.map(({ key }) => key);
      console.log(
        json
          ? JSON.stringify({
              out,
              tests,
              transitions,
              cases,
              allCasesCounted,
              uncovered,
              limit,
              limitHit,
              growing,
              model,
            })
          : summary(suite, order),
      );
      if (limitHit) console.error(boundingAdvice(suite, limit));
      if (limitHit || tests === 0) process.exitCode = EXIT_FAILED;
    });
}
