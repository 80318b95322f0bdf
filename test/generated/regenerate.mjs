// Writes the generated suites again, with the built command.
import { execFileSync } from 'node:child_process';

for (const chart of ['cabin', 'service', 'door', 'compartment', 'rider']) {
  const files = ['--model', `test/generated/${chart}.model.ts`, '--out', `test/generated/${chart}.test.ts`];
  execFileSync(process.execPath, ['dist/cli.js', 'testgen', chart, ...files], { stdio: 'inherit' });
}
