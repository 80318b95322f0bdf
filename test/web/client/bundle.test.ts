import { expect, test } from 'vitest';
import { bundleForBrowser } from './bundle.mjs';

test('the browser bundle of the built client is within 15 KB, with no zod, XState, Vue or three, and nothing of Node', async () => {
  const { packages, modules, gzippedBytes } = await bundleForBrowser('dist/client.js', ['socket.io-client']);
  expect(packages).toEqual(['nanoevents']);
  expect(gzippedBytes).toBeLessThanOrEqual(15_000);
  expect(modules.filter((id) => id.includes('browser-external'))).toEqual([]);
});

test('the same look finds XState in the entry that has the charts', async () => {
  expect((await bundleForBrowser('dist/index.js')).packages).toContain('xstate');
});

test('the browser bundle of the built engine has no Socket.IO, YAML or chart layout, and nothing of Node', async () => {
  const { packages, modules } = await bundleForBrowser('dist/engine.js');
  expect(packages).toEqual([
    'd3-random',
    'fastest-levenshtein',
    'flatbush',
    'nanoevents',
    'tinyqueue',
    'xstate',
    'zod',
  ]);
  expect(modules.filter((id) => id.includes('browser-external'))).toEqual([]);
});
