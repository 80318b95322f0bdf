import { defineConfig } from 'vitest/config';

import { legacyXState } from './web/inspector/feed/legacyXState.ts';

export default defineConfig({
  plugins: [legacyXState()],
  // Node would take the CommonJS build, whose imports no plugin can redirect.
  resolve: { alias: { '@xstate/inspect': '@xstate/inspect/es/index.js' } },
  test: {
    include: ['test/**/*.test.ts'],
    server: { deps: { inline: ['@xstate/inspect'] } },
    setupFiles: ['test/support/seed.ts'],
    // Generous, because a time limit only guards against a hang: speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 10 } },
  },
});
