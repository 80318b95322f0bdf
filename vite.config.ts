import vue from '@vitejs/plugin-vue';
import { createLogger, defineConfig } from 'vite';
import { chartLayouts } from './web/workbench/charts/layoutsPlugin';
import { legacyXState } from './web/workbench/inspector/feed/legacyXState';

export default defineConfig({
  root: 'web',
  base: './',
  plugins: [vue(), legacyXState(), chartLayouts()],
  // The build script mutes Vite's advice on how this file imports; the build's own warnings still show.
  customLogger: createLogger('warn'),
  build: {
    outDir: '../dist/dashboard',
    emptyOutDir: true,
    // The dashboard bundles other people's packages, whose notices must travel with it.
    license: { fileName: 'licences.md' },
    // The server's content policy allows files from its own origin, and no data: addresses.
    assetsInlineLimit: 0,
    // three.js is one large chunk, which only the Ride view fetches.
    chunkSizeWarningLimit: 650,
    rolldownOptions: {
      input: ['web/index.html', 'web/inspect.html'],
      // Laying out the charts is meant to take most of the build.
      checks: { bundlerTimings: false },
    },
  },
});
