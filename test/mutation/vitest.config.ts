import { defineConfig } from 'vitest/config';

const collectGeneratedTests = {
  name: 'collect-generated-tests',
  transform: (code, file) =>
    /\/test\/generated\/\w+\.test\.ts$/.test(file)
      ? code.replace(/from ["']vitest["']/, "from '../mutation/collector'")
      : null,
};

export default defineConfig({
  plugins: [collectGeneratedTests],
  test: { include: ['test/mutation/mutate.ts'], testTimeout: 600_000, disableConsoleIntercept: true },
});
