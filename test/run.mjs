// Gets the programs that the tests need, runs the tests, and ends with a count. Arguments go to Vitest.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { obtainProgram, PROGRAMS } from './support/programs.mjs';

function runVitest(args) {
  const home = dirname(createRequire(import.meta.url).resolve('vitest/package.json'));
  const folder = mkdtempSync(join(tmpdir(), 'hoistway-test-'));
  const report = join(folder, 'report.json');
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`];
  const { status } = spawnSync(process.execPath, [join(home, 'vitest.mjs'), 'run', ...reporters, ...args], {
    stdio: 'inherit',
  });
  const files = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')).testResults : [];
  rmSync(folder, { recursive: true });
  return { succeeded: status === 0, files };
}

const missing = [];
for (const program of Object.values(PROGRAMS)) {
  const path = obtainProgram(program);
  if (path) process.env[program.setting] = path;
  else missing.push(program);
}

const { succeeded, files } = runVitest(process.argv.slice(2));

const total = { passed: 0, failed: 0, skipped: 0 };
for (const { name, status, assertionResults: tests } of files) {
  const count = (wanted) => tests.filter((test) => test.status === wanted).length;
  const skipped = tests.length - count('passed') - count('failed');
  if (skipped > 0) console.log(`Skipped ${skipped} in ${relative('.', name)}`);
  total.passed += count('passed');
  // A file that breaks while loading, or in a hook, has no failed test to show for it.
  total.failed += count('failed') || Number(status === 'failed');
  total.skipped += skipped;
}
if (!succeeded) total.failed ||= 1;

for (const { title, neededBy, setting } of missing) {
  const cause = process.env[setting]
    ? `${setting} is set to "${process.env[setting]}", which does not run`
    : `${title} was not found and could not be installed`;
  console.log(`Skipped ${neededBy}: ${cause}. Install ${title}, or set ${setting} to its path.`);
}

const skipsFail = !['', '0', 'false'].includes(process.env.CI ?? '') && total.skipped > 0;
if (skipsFail) console.log('CI is set, so a skipped test fails the run.');
console.log(
  `${total.passed} passed, ${total.failed} failed${total.skipped > 0 ? `, ${total.skipped} skipped` : ''}`,
);
process.exitCode = total.failed > 0 || skipsFail ? 1 : 0;
