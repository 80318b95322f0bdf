import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { defineConfig } from 'tsdown';
import { buildingJsonSchema } from './machines/building/jsonSchema';

export default defineConfig({
  entry: {
    index: 'machines/index.ts',
    server: 'server/index.ts',
    engine: 'server/engine/index.ts',
    client: 'web/client/index.ts',
    audio: 'web/audio/index.ts',
    inspect: 'web/workbench/publisher/index.ts',
    vue: 'web/vue/index.ts',
    riders: 'web/riders/index.ts',
    cli: 'server/cli/main.ts',
  },
  platform: 'neutral',
  deps: { neverBundle: [/^node:/] },
  dts: true,
  // Vite is writing the dashboard meanwhile, and empties that folder itself.
  clean: ['dist/*', '!dist/dashboard'],
  checks: { pluginTimings: false },
  plugins: [
    {
      // Vite's `?raw` import, by which an exported picture carries its style sheet.
      name: 'raw-text',
      resolveId: {
        filter: { id: /\?raw$/ },
        handler: (id, importer = '') => join(dirname(importer), id.replace('?raw', '.raw.js')),
      },
      load: {
        filter: { id: /\.raw\.js$/ },
        handler: async (id) =>
          `export default ${JSON.stringify(await readFile(id.replace('.raw.js', ''), 'utf8'))}`,
      },
    },
  ],
  copy: ['server/cli/demo.yaml', 'server/cli/demoLevel.yaml'],
  hooks: {
    'build:done': ({ options }) =>
      writeFile(join(options.outDir, 'building.schema.json'), JSON.stringify(buildingJsonSchema(), null, 2)),
  },
  logLevel: 'warn',
});
