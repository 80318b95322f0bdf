// Runs a script bundled, as the server is shipped. A loader's wrappers round every import make it several times slower.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

const outDir = mkdtempSync(join(tmpdir(), 'hoistway-bench-'));
try {
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: {
      ssr: process.argv[2],
      outDir,
      rollupOptions: { output: { entryFileNames: 'load.mjs' } },
    },
  });
  process.argv.splice(2, 1);
  await import(pathToFileURL(join(outDir, 'load.mjs')).href);
} finally {
  rmSync(outDir, { recursive: true });
}
