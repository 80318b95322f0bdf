// Writes the generated suites again, with the built command.
import { execFileSync } from 'node:child_process';
import { FROZEN } from './support/frozen.mjs';

for (const [chart, options] of Object.entries(FROZEN)) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const files = ['--model', `test/generated/${chart}.model.ts`, '--out', `test/generated/${chart}.test.ts`];
  execFileSync(process.execPath, ['dist/cli.js', 'testgen', chart, ...files, ...flags], { stdio: 'inherit' });
}
