import type { Plugin } from 'vite';

const RECEIVER = '@xstate/inspect';

/** `@xstate/inspect` knows only XState 4. This gives it our `xstate4`, and leaves all other code on 5. */
export const legacyXState = (): Plugin => ({
  name: 'hoistway:legacy-xstate',
  enforce: 'pre',
  config: () => ({ optimizeDeps: { exclude: [RECEIVER], include: [`${RECEIVER} > fast-safe-stringify`] } }),
  resolveId: {
    filter: { id: /^xstate(\/|$)/ },
    handler(source, importer) {
      if (!importer?.includes(`/${RECEIVER}/`)) return null;
      return this.resolve(source.replace('xstate', 'xstate4'), importer);
    },
  },
});
