import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { defineConfig } from 'tsdown';
import { buildingJsonSchema } from './machines/building/jsonSchema';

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
  copy: ['server/files/demo.yaml'],
  hooks: {
    'build:done': ({ options }) =>
      writeFile(join(options.outDir, 'building.schema.json'), JSON.stringify(buildingJsonSchema(), null, 2)),
  },
  logLevel: 'warn',
});
