import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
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
  const node = (script, args, folder = '') =>
    new Promise((done) => {
      const options = { cwd: path(folder), env: { PATH: process.env.PATH, NO_COLOR: '1' } };
      execFile(process.execPath, [resolve(script), ...args], options, (error, out, err) =>
        done({ code: error?.code ?? 0, out, err }),
      );
    });
  const run = (...args) => node('dist/cli.js', args);
  return { path, node, run, chart: (...args) => run('chart', '--format', 'json', ...args) };
}

/** The machine's id shows what the module saw. */
const machine = (id) =>
  `createMachine({ id: ${id}, initial: 'a', states: { a: { on: { GO: 'b' } }, b: {} } })`;
const exporting = (id, before = '') =>
  `import { createMachine } from 'xstate'; ${before}\nexport default ${machine(id)};`;
const idIn = ({ out, err }) => (out === '' ? err : JSON.parse(out).id);
const PANEL = `<script>export const name = 'panel';</script><template><b>Hi</b></template><style>b { top: 0 }</style>`;

test('without Vite, a machine loads through JSX, styles, assets and components', async () => {
  const { chart } = project({
    'm.ts': exporting(
      `[<string>label, styles.wide, logo.slice(-8), typeof Panel].join()`,
      `import { label } from './view'; import './page.css'; import styles from './m.module.css';
       import logo from './logo.svg'; import Panel from './Panel.vue';`,
    ),
    'view.tsx': `export { label } from './label.jsx'; export const Badge = () => <b>Hi</b>;`,
    'label.jsx': `export const label = 'view', Icon = () => <i />;`,
    'page.css': 'b { top: 0 }',
    'm.module.css': '.wide { top: 0 }',
    'logo.svg': '<svg />',
    'Panel.vue': PANEL,
    'named.ts': exporting('name', `import { name } from './Panel.vue';`),
  });
  expect(idIn(await chart('m.ts'))).toBe('view,wide,logo.svg,object');
  expect((await chart('named.ts')).err).toMatch(/reads name from .*Panel\.vue, which takes Vite/);
});

test('a constant that nothing defines is named, and --setup defines it', async () => {
  const { chart } = project({ 'm.ts': exporting('__NAME__'), 'setup.ts': `globalThis.__NAME__ = 'set';` });
  expect(await chart('m.ts')).toMatchObject({
    code: 2,
    err: expect.stringMatching(/globalThis\.__NAME__ .* --setup FILE/),
  });
  expect(idIn(await chart('m.ts', '--setup', 'setup.ts'))).toBe('set');
});

test("a Vite project's factory loads with its config from any folder, and its generated tests pass", async () => {
  const { path, node, run } = project(
    {
      'vite.config.js': `import vue from ${JSON.stringify(resolve('node_modules/@vitejs/plugin-vue/dist/index.mjs'))};
        export default { plugins: [vue()], define: { __NAME__: '"defined"' }, resolve: { alias: { '~': '/src' } } };`,
      '.env': 'VITE_SHOP=env',
      'src/Panel.vue': PANEL,
      'src/note.txt': 'raw',
      'src/setup.ts': `globalThis.early = 'setup';`,
      'src/m.ts': `import { createMachine } from 'xstate'; import { name } from '~/Panel.vue'; import note from './note.txt?raw';
        const id = [name, note, __NAME__, import.meta.env.VITE_SHOP, early].join();
        export const make = async () => ${machine('id')};`,
    },
    ['vite', 'vitest', 'vue'],
  );
  const order = ['testgen', 'm.ts#make()', '--setup', 'setup.ts', '--out', 'm.test.ts'];
  expect(await node('dist/cli.js', order, 'src')).toMatchObject({ code: 0, err: '' });
  expect(readFileSync(path('src/m.test.ts'), 'utf8')).toContain(`describe('panel,raw,defined,env,setup'`);
  expect(await node('node_modules/vitest/vitest.mjs', ['run'])).toMatchObject({
    code: 0,
    out: expect.stringMatching(/Tests +1 passed/),
  });
  expect((await run('check', 'src/m.ts', '--setup', 'src/setup.ts')).err).toContain('"src/m.ts#make()"');
});

test.each([
  ['a config that fails', `throw new Error('no key');`, '', /Vite did not start.*no key/],
  ['CommonJS that Vite cannot run', 'export default {};', `import './old.cjs';`, /loaded without Vite/],
])('with %s, the module loads without Vite and says so', async (_, config, before, warning) => {
  const files = { 'vite.config.js': config, 'old.cjs': 'exports.a = 1;', 'm.ts': exporting('"m"', before) };
  const result = await project(files, ['vite']).chart('m.ts');
  expect([idIn(result), result.err]).toEqual(['m', expect.stringMatching(warning)]);
});

test.each([
  ['#number()', 'number() does not return a machine'],
  ['#fails()', 'fails() failed while loading: boom'],
  ['#value()', 'is not a function'],
  ['#number(1)', 'called without arguments'],
])('the factory %s is refused with its cause', async (suffix, cause) => {
  const text = `export const value = 1, number = () => 1, fails = () => Promise.reject(new Error('boom'));`;
  expect(await project({ 'm.mjs': text }).chart(`m.mjs${suffix}`)).toMatchObject({
    code: 2,
    err: expect.stringContaining(cause),
  });
});

test.each(['for (;;);', 'await new Promise(() => {});'])('`%s` meets the time limit', async (text) => {
  expect(await project({ 'm.mjs': text }).chart('m.mjs', '--load-timeout', '0.5')).toMatchObject({
    code: 2,
    err: expect.stringContaining('still loading after 0.5 s'),
  });
});

test('time in which the process does not get to run is not counted', async () => {
  const held = `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2700);
    await new Promise((later) => setTimeout(later, 150));`;
  const { chart } = project({ 'm.mjs': exporting('"m"', held) });
  expect(idIn(await chart('m.mjs', '--load-timeout', '2'))).toBe('m');
});
