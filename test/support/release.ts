import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';

/** The released commits, oldest first. Programs written against any of them must keep working. */
export const RELEASES = ['6aa55a1'];

const SOURCE = ['machines', 'server', 'web', 'package.json', 'package-lock.json', 'tsconfig.json'];
const BUILD = `await (await import('tsdown')).build({ dts: false, logLevel: 'error' })`;

const isInHistory = (commit) => spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`]).status === 0;

/** A test that needs a release. A tarball or a shallow clone has none, and the test then says that it skipped. */
export const releaseTest = (commit) => (name, run) =>
  test(`${commit}: ${name}`, (context) => {
    context.skip(!isInHistory(commit), `The git history lacks the release ${commit}.`);
    return run(context);
  });

/** Builds a release from the git history, with the dependencies that it locked. Returns its `dist` folder. */
function buildRelease(commit) {
  const folder = resolve(`test/.output/release-${commit}`);
  if (existsSync(folder)) return join(folder, 'dist');
  mkdirSync('test/.output', { recursive: true });
  // Several workers may build at once, so each has a folder of its own until it is done.
  const cwd = mkdtempSync(`${folder}-`);
  const run = (program, args, input) => execFileSync(program, args, { cwd, input, stdio: 'pipe' });
  try {
    const archive = execFileSync('git', ['archive', commit, ...SOURCE, 'tsdown.config.ts'], {
      maxBuffer: 1e8,
    });
    run('tar', ['-x'], archive);
    run('npm', ['ci', '--omit=dev', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund']);
    run(process.execPath, ['--input-type=module', '--eval', BUILD]);
    if (!existsSync(folder)) renameSync(cwd, folder);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
  return join(folder, 'dist');
}

/** What a program got from `hoistway/server`, `hoistway/client` and `hoistway/riders` at that release. */
export async function importRelease(commit) {
  const dist = buildRelease(commit);
  const entries = ['server', 'client', 'riders'].map((name) => pathToFileURL(join(dist, `${name}.js`)).href);
  return Object.assign({}, ...(await Promise.all(entries.map((url) => import(url)))));
}
