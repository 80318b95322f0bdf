import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packages } from '../../package-lock.json';
import { engines } from '../../package.json';
import { serveProcess } from '../support/serveProcess';

/** The built package, installed as npm leaves it where libsql has no binary. Returns its command. */
function installWithoutBinary(hasLibsql) {
  const home = mkdtempSync(join(tmpdir(), 'hoistway-install-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  mkdirSync(join(home, 'node_modules'));
  for (const name of readdirSync('node_modules').filter((name) => !name.includes('libsql')))
    if (!name.startsWith('.'))
      symlinkSync(resolve('node_modules', name), join(home, 'node_modules', name), 'junction');
  for (const path of ['dist', 'package.json', ...(hasLibsql ? ['node_modules/libsql'] : [])])
    cpSync(path, join(home, path), { recursive: true });
  return join(home, 'dist/cli.js');
}

test.each([
  ['libsql', false],
  ["libsql's binary", true],
])('without %s, --memory runs and a data folder is refused with the way out', async (_, hasLibsql) => {
  const cli = installWithoutBinary(hasLibsql);
  const { url } = await serveProcess(['--memory'], { NODE_PATH: '' }, cli);
  expect((await fetch(`${url}/api/lifts`)).status).toBe(200);
  const { exited, output } = await serveProcess([], { NODE_PATH: '' }, cli);
  expect(output.stderr).toMatch(/^Cannot keep state in .* has no binary for .* Use --memory.*\n$/);
  expect(await exited).toBe(2);
});

test('no package that an install requires is limited to some systems', () => {
  const limited = Object.entries(packages).filter(([, { os, cpu, optional }]) => (os || cpu) && !optional);
  expect(limited.map(([path]) => path)).toEqual([]);
});

test.each([
  [['build.config.js'], 1],
  [['dist/cli.js', '--version'], 0],
])('%j names a Node that is too old', (args, exitCode) => {
  // The flag takes away what Node 20.19 and 22.12 brought.
  const { status, stderr } = spawnSync(process.execPath, ['--no-experimental-require-module', ...args]);
  expect(String(stderr)).toContain(`needs Node ${engines.node}, and this is ${process.version}.`);
  expect(status).toBe(exitCode);
});
