import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/files';

const run = (...args) =>
  spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8', timeout: 60_000 });
function checkModule(name, text, suffix = '') {
  const path = folderWith({ [name]: text });
  symlinkSync(resolve('node_modules'), path('node_modules'));
  return run('check', path(name) + suffix, '--json');
}
const MACHINE = `createMachine({ id: 'm', initial: 'a', states: { a: {}, b: {} } })`;

test.each(['cabin', 'door', 'compartment'])(
  '%s passes its check, and its picture is what `npm run pictures` draws',
  (name) => {
    expect(run('check', name).status).toBe(0);
    expect(run('chart', name).stdout).toBe(readFileSync(`docs/images/${name}.svg`, 'utf8'));
  },
);

test.each([
  ['m.ts', `import { createMachine } from 'xstate'; export const m: unknown = ${MACHINE};`],
  ['m.mjs', `import { createMachine } from 'xstate'; export default ${MACHINE};`],
  ['m.cjs', `module.exports = { m: require('xstate').${MACHINE} };`],
])('logging and timers in %s do not spoil the report', (name, text) => {
  const { status, stdout } = checkModule(
    name,
    `${text} console.log('hi'); setInterval(() => console.log('hi'), 1);`,
  );
  expect([status, JSON.parse(stdout).unreachable]).toEqual([1, ['m.b']]);
});

test.each([
  ['throw new Error("boom")', '', 'failed while loading: boom'],
  ['export const a = 1', '#b', 'no export "b". It exports a.'],
  ['export const a = 1', '#a', 'is not a machine'],
  [`import { createMachine } from 'xstate4'; export default ${MACHINE}`, '', 'XState 4'],
])('the module `%s` is refused with its cause', (text, suffix, cause) => {
  expect(checkModule('m.mjs', text, suffix)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
