import { spawnSync } from 'node:child_process';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ScriptsFile } from '../../../server/cli/scripts/scriptsFile';
import { connect } from '../../../web/client';
import { folderWith } from '../../support/files';
import { serveProcess } from '../../support/serveProcess';

const IMPORTS = "import { command } from 'hoistway';\nimport { createMachine } from 'xstate';\n";
const towerWith = (script) => `{lifts: [{id: A, script: ${script}, floors: {count: 10, spacing: 3.5}}]}`;
const DEMO = readFileSync('server/cli/demo.yaml', 'utf8');

function hoistway(files, ...args) {
  const cwd = folderWith(files)();
  return spawnSync(process.execPath, [resolve('dist/cli.js'), ...args], { cwd, encoding: 'utf8' });
}

function simulate(scenario, scripts) {
  const files = { 'run.yaml': scenario, 'demo.yaml': DEMO, 'scripts.ts': IMPORTS + scripts };
  const run = hoistway(
    files,
    'simulate',
    'run.yaml',
    '--json',
    ...(scripts ? ['--scripts', 'scripts.ts'] : []),
  );
  return {
    ...run,
    trace: run.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

test('simulate gives scripts their data as it was written, and keeps what they print out of the trace', () => {
  const { status, stderr, trace } = simulate(
    `building: ${towerWith('null')}
steps:
  - {at: 0, do: script, lift: A, name: echo, input: {n: 3, 007: [true, "4", 'false', no, 1.5]}}
  - {at: 1, do: signal, lift: A, event: {type: 12, on: false, code: "12"}}
  - {at: 2, do: signal, lift: A, event: 12}
  - {at: 3, do: script, lift: A, name: null}
  - {at: 4, do: script, lift: A, name: echo}
  - {at: 5, do: signal, lift: A, event: BREAK}`,
    `export const other = 1;
     const print = (value) => console.log(JSON.stringify(value));
     export default { echo: createMachine({ entry: ({ event }) => event.input && print(event.input), on: {
       12: { actions: ({ event }) => print(event) }, BREAK: { actions: () => { throw new Error('Snap'); } } } }) };`,
  );
  expect(stderr.trim().split('\n')).toEqual([
    '{"n":3,"007":[true,"4","false","no",1.5]}',
    '{"type":"12","on":false,"code":"12"}',
    '{"type":"12"}',
    'warning: Script "echo" of lift "A" was stopped: Snap',
  ]);
  expect(trace).toContainEqual({ t: 3, lift: 'A', script: null });
  expect(status).toBe(0);
});

test.each([
  [
    `building: ${towerWith('qest')}`,
    'export const quest = createMachine({});',
    /run.yaml:1.*"qest". Use "?quest/,
  ],
  [`building: demo.yaml\nsteps: [{at: 0, do: script, lift: A, name: x}]`, '', /run.yaml:2.*"x".*demoNervous/],
  ['building: demo.yaml', 'export default createMachine({});', /no named machine/],
])('simulate refuses %j with %j', (scenario, scripts, cause) => {
  expect(simulate(scenario, scripts)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
});

test("a copy of the demo runs the demo's scripts, and with no end it stops after an hour", () => {
  const { trace, stderr } = simulate(`building: demo.yaml
steps: [{at: 0, do: script, lift: A, name: demoNervous}, {at: 0, do: goto, lift: A, floor: 6}]`);
  const of = (id) => trace.filter(({ lift }) => lift === id);
  const stops = (id) => of(id).flatMap(({ state, floor }) => (state === 'open' ? [floor] : []));
  expect(stops('funicular').slice(0, 4)).toEqual([2, 0, 2, 0]);
  expect(of('A').map(({ state }) => state)).toContain('paused');
  expect(stops('A')).toEqual([6]);
  expect(trace.at(-1).t).toBeGreaterThan(3_500_000);
  expect(trace.at(-1).t).toBeLessThanOrEqual(3_600_000);
  expect(stderr).toContain('Stopped an hour after the last step');
});

test("traffic says that it runs no scripts, and a chart names a script's commands", () => {
  expect(
    hoistway({ 'demo.yaml': DEMO }, 'traffic', 'demo.yaml', '--rate', '5', '--minutes', '1'),
  ).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('scripts are not run'),
  });
  const script = `${IMPORTS}export const a = createMachine({ entry: command({ do: 'stop' }) });`;
  expect(hoistway({ 'a.mjs': script }, 'chart', 'a.mjs', '--format', 'mermaid').stdout).toContain(
    'entry / stop',
  );
});

test('serve reloads its scripts, and keeps the old ones when the new will not do', async () => {
  const source = (name, from = './floor.mjs') => `${IMPORTS}import { floor } from '${from}';
    setInterval(() => {}, 1000);
    export const ${name} = createMachine({ initial: 'a', states: { a: { on: { NEXT: 'b' } },
      b: { on: { GO: { actions: command({ do: 'teleport', floor }) } } } } });`;
  const path = folderWith({
    'tower.yaml': towerWith('quest'),
    'scripts.ts': source('quest', './parts/floor.mjs'),
    'parts/floor.mjs': 'export const floor = 1;',
  });
  const { url, token, output, child, exited } = await serveProcess([
    path('tower.yaml'),
    '--scripts',
    path('scripts.ts'),
  ]);
  const client = await connect(url, { token });
  onTestFinished(() => client.close());
  const signal = (event) => client.command({ do: 'signal', lift: 'A', event });
  async function save(name, text, said) {
    output.stderr = '';
    writeFileSync(path('draft'), text);
    renameSync(path('draft'), path(name));
    await expect.poll(() => output.stderr, { timeout: 20_000 }).toMatch(said);
  }
  async function goesTo(floor) {
    await signal('GO');
    await expect.poll(() => client.lifts.all()[0].activeFloor, { timeout: 10_000 }).toBe(floor);
  }

  await signal('NEXT');
  await save('parts/floor.mjs', 'export const floor = 2;', /Reloaded .*quest/);
  await save('scripts.ts', 'process.exit(1);', /Not reloaded.*process.exit/);
  await save('scripts.ts', source('other', './parts/floor.mjs'), /Not reloaded.*no script "quest"/);
  await save('scripts.ts', source('quest'), /Not reloaded.*floor.mjs/);
  await goesTo(2);
  await save('floor.mjs', 'export const floor = 3;', /Reloaded/);
  await goesTo(3);
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
}, 90_000);

test('a scripts file that never ends loading is given up', async () => {
  const file = new ScriptsFile(folderWith({ 'loop.cjs': 'for (;;);' })('loop.cjs'), 500);
  await expect(file.load({ isServing: true })).rejects.toThrow('not done after 0.5 s');
});

test('testgen has samples for a script that reads its lift and what it is asked', () => {
  const script = `${IMPORTS}export const a = createMachine({ on: {
    'lift.arrived': { guard: ({ event }) => event.lift.activeFloor === 3, actions: command({ do: 'clear' }) },
    'lift.asked': { guard: ({ event }) => event.command.floor === 9, actions: command({ do: 'stop' }) } } });`;
  expect(hoistway({ 'a.ts': script }, 'testgen', 'a.ts', '--out', 'a.test.ts').stdout).toContain(
    '2 of 2 transitions',
  );
});
