import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const ROOT = join(import.meta.dirname, '../../..');
export const OUTPUT = join(ROOT, 'test/.output/bench');
const BUILT = join(OUTPUT, 'dist');

/** The library's own build, less the types and the dashboard, so that no run measures a stale `dist`. */
export async function buildProduct() {
  const { build } = await import('tsdown');
  await build({
    cwd: ROOT,
    entry: {
      index: 'machines/index.ts',
      server: 'server/index.ts',
      client: 'web/client/index.ts',
      riders: 'web/riders/index.ts',
      internals: 'test/bench/harness/internals.ts',
    },
    outDir: BUILT,
    dts: false,
    clean: [BUILT],
    logLevel: 'error',
  });
}

export const importBuilt = (entry) => import(pathToFileURL(join(BUILT, `${entry}.js`)).href);
