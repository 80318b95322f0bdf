import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/files';

/** A user's project, with the built package installed. */
function project(files, packages = []) {
  const path = folderWith({ 'package.json': '{"type": "module"}', ...files });
  mkdirSync(path('node_modules'));
  symlinkSync(resolve('.'), path('node_modules/hoistway'), 'junction');
  for (const name of ['xstate', ...packages])
    symlinkSync(resolve('node_modules', name), path(`node_modules/${name}`), 'junction');
  const node = (script, ...args) =>
    new Promise((done) => {
      const options = { cwd: path(), env: { ...process.env, NO_COLOR: '1', NODE_PATH: '' } };
      execFile(process.execPath, [resolve(script), ...args], options, (error, out, err) =>
        done({ code: error?.code ?? 0, out, err }),
      );
    });
  return {
    path,
    node,
    read: (name) => readFileSync(path(name), 'utf8'),
    testgen: (...args) => node('dist/cli.js', 'testgen', ...args),
  };
}

const SHOP = `
import { assign, fromPromise, setup, type AnyActorRef } from 'xstate';
enum Size { Small = 's', Large = 'l' }
class Till { open(): void {} }
interface Part { name: string; parts: Part[]; parent?: Part }
type Events =
  | { type: 'ADD'; size: Size; part: Part }
  | { type: 'PAY'; by: 'card' | 'cash'; at: Date; prices: Map<string, number>; pair: [string, number] }
  | { type: 'ODD'; till: Till; done: () => void; to: AnyActorRef; id: string & { brand: 'id' }; extra: any }
  | { type: 'BACK' | 'QUIT' };
const MIN_AGE = 18;
export const shop = setup({
  types: {} as { input: { age: number }; context: { years: number; held: Part[] }; events: Events },
  actors: { charge: fromPromise(async (): Promise<{ ok: boolean }> => ({ ok: true })) },
}).createMachine({
  context: ({ input }) => ({ years: input.age, held: [] }),
  initial: 'open',
  states: {
    open: {
      on: {
        ADD: { actions: assign({ held: ({ context, event }) => [...context.held, event.part] }) },
        PAY: [
          { guard: ({ context }) => context.years < MIN_AGE, target: 'shut' },
          { guard: ({ context, event }) => context.held.length > 4 && event.by === 'cash', target: 'paying' },
        ],
        ODD: { actions: ({ event }) => event.done() },
      },
    },
    paying: { invoke: { src: 'charge', onDone: [{ guard: ({ event }) => event.output.ok, target: 'shut' }, 'open'] } },
    shut: { on: { BACK: 'open' } },
  },
});`;

test('a model made from types takes every transition, marks what cannot be made, and compiles', async () => {
  const { read, testgen, node } = project({ 'shop.ts': SHOP }, ['typescript']);
  const [run] = await Promise.all([
    testgen('shop.ts', '--init', 'test/model.ts', '--out', 'test/shop.test.js', '--json'),
    testgen('shop.ts', '--init', 'test/plain.js'),
  ]);
  expect(JSON.parse(run.out)).toMatchObject({
    model: { file: 'test/model.ts', typed: true, todos: 5 },
    transitions: { total: 7, covered: 7 },
    allCasesCounted: true,
  });
  const model = read('test/model.ts');
  for (const part of [
    '{ age: 17 }',
    '{ age: 18 }',
    "by: 'card'",
    "{ type: 'QUIT' }",
    'upTo(context.held, 5)',
  ])
    expect(model).toContain(part);
  expect(model).toMatch(/\/\/ +case 'PAY':/);
  const flags = '--noEmit --strict --skipLibCheck --allowJs --checkJs --module preserve --target esnext';
  const tsc = await node(
    'node_modules/typescript/bin/tsc',
    ...flags.split(' '),
    'test/model.ts',
    'test/plain.js',
  );
  expect(tsc).toMatchObject({ code: 0, out: '' });
}, 120_000);

const DOOR = `
import { createMachine } from 'xstate';
export default createMachine({
  context: ({ input }) => ({ age: input.age }),
  initial: 'ask',
  states: { ask: { on: { GO: [{ guard: ({ context }) => context.age >= 18, target: 'in' }, 'out'] } }, in: {}, out: {} },
});`;

test.each([
  ['door.mjs', 'untyped JavaScript'],
  ['door.ts', 'no TypeScript'],
])('without types, %s gets an input on each side of its guard, and is told why', async (name, why) => {
  const { read, testgen } = project({ [name]: DOOR });
  const { code, out } = await testgen(name, '--init', 'model.js', '--out', 'door.test.js');
  expect(out).toContain(why);
  expect(out).toContain('covering 2 of 2');
  expect(read('model.js')).toContain('inputs: [{ age: 18 }, { age: 17 }]');
  expect(code).toBe(0);
});

test('an existing file is left alone, and a refused command writes nothing', async () => {
  const { path, read, testgen } = project({ 'door.mjs': DOOR, 'mine.js': 'mine' });
  const refusals = [
    [['--init', 'mine.js'], 'This file exists'],
    [['--init', 'new.js', '--out', 'mine.js'], 'not written by testgen'],
    [['--init', 'new.js', '--out', './new.js'], 'different files'],
    [['--init', 'new.js', '--model', 'mine.js'], 'cannot be used with'],
    [['--init', 'new.txt'], 'must end in'],
    [[], '--out'],
  ];
  for (const [flags, message] of refusals)
    expect(await testgen('door.mjs', ...flags)).toMatchObject({
      code: 2,
      err: expect.stringContaining(message),
    });
  expect(read('mine.js')).toBe('mine');
  expect(existsSync(path('new.js'))).toBe(false);
});
