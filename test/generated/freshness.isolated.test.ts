import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeTests } from '../../server/cli/machines/writeTests';
import { FROZEN } from './support/frozen.mjs';

// A model's adapter brings in the whole server, which a busy machine cannot compile within the command's
// limit for a user's module. So the test runner loads it, and no clock has a say in this test.
vi.mock('../../server/cli/machines/loadModule', async (original) => ({
  ...(await original()),
  loadModule: (path) => import(path),
}));

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

test.for(Object.keys(FROZEN))('the %s suite is current and takes every transition', async (chart) => {
  const folder = mkdtempSync(here('.fresh-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = `${folder}/${chart}.ts`;
  const suite = await writeTests(chart, { ...FROZEN[chart], out, model: here(`${chart}.model.ts`) });

  expect(suite.uncovered).toEqual([]);
  expect(suite.transitions.covered).toBe(suite.transitions.total);
  // The fresh file lies one folder deeper, which shows in its import of the model.
  expect(readFileSync(here(`${chart}.test.ts`), 'utf8'), 'Run `npm run generate:suites`.').toBe(
    readFileSync(out, 'utf8').replace(`'../${chart}.model`, `'./${chart}.model`),
  );
});
