import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

import { firefoxPath } from './test/support/firefox.mjs';
import { legacyXState } from './web/workbench/inspector/feed/legacyXState.ts';

/** A file that replaces a module needs a worker of its own. The others share theirs, and load the source once. */
const REPLACE_MODULES = 'test/**/*.isolated.test.ts';

export default defineConfig({
  plugins: [legacyXState()],
  // Node would take the CommonJS build, whose imports no plugin can redirect.
  resolve: { alias: { '@xstate/inspect': '@xstate/inspect/es/index.js' } },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: ['**/node_modules', REPLACE_MODULES, ...(firefoxPath ? [] : ['test/e2e/firefox.test.ts'])],
          isolate: false,
        },
      },
      { extends: true, test: { name: 'isolated', include: [REPLACE_MODULES] } },
    ],
    // One more than the cores, since a worker often waits for a browser, a process or a lease.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    restoreMocks: true,
    unstubGlobals: true,
    server: { deps: { inline: ['@xstate/inspect'] } },
    setupFiles: ['test/support/seed.ts'],
    // Generous, because a time limit only guards against a hang: speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 10 } },
  },
});
