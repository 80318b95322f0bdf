import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';
import { chartLayouts } from './web/charts/layoutsPlugin';

export default defineConfig({
  root: 'web',
  base: './',
  plugins: [vue(), chartLayouts()],
  logLevel: 'warn',
  build: {
    outDir: '../dist/dashboard',
    emptyOutDir: true,
    // The server's content policy allows files from its own origin, and no data: addresses.
    assetsInlineLimit: 0,
    // Laying out the charts is meant to take most of the build.
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
