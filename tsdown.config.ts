import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: {
    index: 'machines/index.ts',
    server: 'server/index.ts',
    client: 'web/client/index.ts',
    cli: 'server/cli/main.ts',
  },
  platform: 'neutral',
  deps: { neverBundle: [/^node:/] },
  dts: true,
  logLevel: 'warn',
});
