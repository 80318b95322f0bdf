import { ESLint } from 'eslint';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createServer } from 'node:net';
import { codeIn, commandIn } from '../../support/codeBlocks';
import { folderWith } from '../../support/files';

/** A user's project, with the built package installed. */
function project(files = {}) {
  const path = folderWith({ 'package.json': '{"type": "module"}', ...files });
  mkdirSync(path('node_modules'));
  symlinkSync(resolve('.'), path('node_modules/hoistway'), 'junction');
  for (const name of ['xstate', 'vitest'])
    symlinkSync(resolve('node_modules', name), path(`node_modules/${name}`), 'junction');
  const node = (script, ...args) =>
    new Promise((done) => {
      const options = { cwd: path(), env: { ...process.env, NO_COLOR: '1' } };
      execFile(process.execPath, [resolve(script), ...args], options, (error, out, err) =>
        done({ code: error?.code ?? 0, out, err }),
      );
    });
  return {
    path,
    node,
    read: (name) => readFileSync(path(name), 'utf8'),
    testgen: (...args) => node('dist/cli.js', 'testgen', ...args),
    vitest: () => node('node_modules/vitest/vitest.mjs', 'run', '--no-isolate', '--maxWorkers=1'),
  };
}

const ODD = `
import { createMachine, fromPromise } from 'xstate';
const name: string = 'it\\'s "odd" */ \\n \\u2028 \${x}';
export const odd = createMachine({
  id: name,
  initial: 'a',
  states: {
    a: { on: { [name]: { target: 'b', description: name }, [name + 2]: { guard: () => false } } },
    b: { always: 'c' },
    c: { id: 'c', invoke: { src: fromPromise(() => process.exit(9)), onDone: 'd', onError: 'a' } },
    d: { after: { 60000: 'a' } },
  },
});`;

test('files written with no model pass wherever they are put, and fail when the machine changes', async () => {
  const { path, read, testgen, vitest } = project({ 'src/odd.ts': ODD });
  const outs = ['deep/er/odd.test.ts', 'src/odd.test.js', 'cabin.test.ts'];
  const [first] = await Promise.all(
    outs.map((out) => testgen(out.includes('odd') ? 'src/odd.ts' : 'cabin', '--out', out, '--json')),
  );
  expect(JSON.parse(first.out)).toMatchObject({
    transitions: { total: 6, covered: 5 },
    uncovered: [{ reason: 'guard' }],
  });
  const eslint = new ESLint();
  for (const out of outs) {
    const [{ messages }] = await eslint.lintText(read(out), { filePath: `test/${out}` });
    expect(messages).toEqual([]);
  }
  expect(await vitest()).toMatchObject({ code: 0, out: expect.stringContaining('Test Files  3 passed') });

  writeFileSync(path('src/odd.ts'), ODD.replace("always: 'c'", ''));
  expect(await vitest()).toMatchObject({ code: 1, out: expect.stringContaining('2 failed | 1 passed') });
});

const TUTORIAL = 'docs/first-chart.md';

test("the tutorial's commands draw the kiosk, check it and start a model", async () => {
  const { path, read, node } = project();
  cpSync(path(/^cp (\S+)\* \.$/m.exec(codeIn(TUTORIAL, 'cp '))[1]), path(), { recursive: true });
  for (const { words, printed } of ['chart', 'check', '--init'].map((name) => commandIn(TUTORIAL, name))) {
    const { code, out, err } = await node('dist/cli.js', ...words);
    expect([code, out + err]).toEqual([0, expect.stringContaining(printed)]);
  }
  for (const state of ['idle', 'paying', 'printing', 'jammed']) expect(read('kiosk.svg')).toContain(state);
  expect(read('myModel.mjs')).toMatch(/cents: 50\b[^]*cents: 51\b[^]*adapter/);
});

test("the tutorial's tests pass on the kiosk, and only the stronger ones find its fault", async () => {
  const { path, read, testgen, vitest } = project();
  cpSync('docs/examples/workbench', path(), { recursive: true });
  const args = commandIn(TUTORIAL, '--model').words.slice(1);
  const manual = readFileSync(TUTORIAL, 'utf8');
  const { out } = await testgen(...args);
  expect(out).toContain('8 of 8');
  expect(manual).toContain(out);
  const written = read('kiosk.test.js');
  await testgen(...args);
  expect(read('kiosk.test.js')).toBe(written);
  writeFileSync(path('fromCode.test.js'), codeIn('docs/testgen.md', 'generateTests'));
  expect(await vitest()).toMatchObject({ code: 0, out: expect.stringContaining('5 passed') });

  rmSync(path('fromCode.test.js'));
  renameSync(path('kiosk.test.js'), path('transitions.test.js'));
  writeFileSync(path('kiosk.mjs'), read('kiosk.mjs').replace('clearTimeout(this.#timer);', ''));
  const stronger = await testgen(...commandIn(TUTORIAL, '--walks').words.slice(1), '--json');
  expect(JSON.parse(stronger.out).cases).toEqual({ total: 42, covered: 42 });
  const { code, err } = await vitest();
  expect([code, err.includes('transitions.test.js')]).toEqual([1, false]);
  expect(manual).toContain(/Walk \d+ of seed 1 failed.*/.exec(err)[0]);
  const line = Number(/kiosk\.test\.js:(\d+)/.exec(err)[1]);
  expect(read('kiosk.test.js').split('\n')[line - 1]).toContain('step({ waitMs: 4999');
});

test("the chart tools' example prints what it says", async () => {
  const example = codeIn('docs/chart-tools.md', 'layoutMachine');
  const { path, node } = project({ 'tools.js': example });
  cpSync('docs/examples/workbench', path(), { recursive: true });
  expect(await node(path('tools.js'))).toEqual({ code: 0, out: example.split('// ').at(-1), err: '' });
});

test("the tutorial's program runs the chart and calls on the inspector", async () => {
  const inspector = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(inspector, 'listening');
  const child = spawn(process.execPath, [
    'docs/examples/workbench/runKiosk.mjs',
    `http://127.0.0.1:${inspector.address().port}`,
  ]);
  onTestFinished(() => void (child.kill(), inspector.close()));
  const [[line]] = await Promise.all([once(child.stdout, 'data'), once(inspector, 'connection')]);
  expect(String(line)).toContain('idle, 0 cents');
});

test('an endless state space stops at the limit, writes what it has, and says how to bound the model', async () => {
  const { read, testgen } = project({
    'm.js': `import { assign, createMachine } from 'xstate';
      export default createMachine({ context: { log: [] }, on: {
        ADD: { actions: assign({ log: ({ context }) => [...context.log, 1] }) }, GO: { guard: () => false } } });`,
  });
  const { code, out, err } = await testgen('m.js', '--out', 'm.test.js', '--limit', '2000');
  expect({ code, out, err }).toEqual({
    code: 1,
    out: expect.stringContaining('1 of 2'),
    err: expect.stringMatching(/limit of 2000 steps.*stateKey/s),
  });
  expect(read('m.test.js')).toContain("send: { type: 'ADD' }");
});

test.each([
  [['--out', 'mine.ts'], 'left alone'],
  [['--out', 'door.txt'], 'must end in .ts or .js'],
  [['--out', 'a.test.ts', '--model', 'mine.ts#absent'], 'There is no export "absent"'],
  [['--out', 'a.test.ts', '--limit', '0'], 'whole number'],
])('testgen door %j is refused, and nothing is lost', async (args, message) => {
  const { read, testgen } = project({ 'mine.ts': 'export const mine = 1;' });
  expect(await testgen('door', ...args)).toMatchObject({ code: 2, err: expect.stringContaining(message) });
  expect(read('mine.ts')).toBe('export const mine = 1;');
});
