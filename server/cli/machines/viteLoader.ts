import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type * as Vite from 'vite';
import { fieldsOf } from '../../../machines/workbench/describe';
import type { Importer } from './loader';

const CONFIG_NAMES = ['vite', 'vitest'].flatMap((tool) =>
  ['js', 'mjs', 'ts', 'cjs', 'mts', 'cts'].map((extension) => `${tool}.config.${extension}`),
);

export interface ViteProject {
  readonly folder: string;
  readonly configFile: string | false;
  /** The URL of the project's own Vite. */
  readonly vite: string;
}

function dependsOnVite(manifest: string): boolean {
  try {
    const { dependencies, devDependencies } = fieldsOf(JSON.parse(readFileSync(manifest, 'utf8')));
    return 'vite' in { ...fieldsOf(dependencies), ...fieldsOf(devDependencies) };
  } catch {
    return false;
  }
}

/** The nearest folder with a Vite config or a package.json, if it uses Vite and has it installed. */
export async function viteProjectOf(file: string): Promise<ViteProject | null> {
  const folder = dirname(file);
  const manifest = join(folder, 'package.json');
  const configFile = CONFIG_NAMES.map((name) => join(folder, name)).find(existsSync) ?? false;
  if (!configFile && !existsSync(manifest)) return folder === file ? null : viteProjectOf(folder);
  if (!configFile && !dependsOnVite(manifest)) return null;
  const { createJiti } = await import('jiti');
  const find = (name: string, from: string): string | undefined =>
    createJiti(from, { fsCache: false }).esmResolve(name, { try: true });
  // Under pnpm, a project that depends only on Vitest has its Vite only through that.
  const vite = find('vite', manifest) ?? find('vite', find('vitest', manifest) ?? manifest);
  return vite === undefined ? null : { folder, configFile, vite };
}

/** No port, browser or watcher, and no bundling that would disturb the cache of a running development server. */
const transformOnly: Vite.Plugin = {
  name: 'hoistway:transform-only',
  config: {
    order: 'post',
    handler(config) {
      const off = { hmr: false, ws: false, open: false, watch: null, preTransformRequests: false } as const;
      config.server = { ...config.server, ...off, middlewareMode: true, warmup: {} };
      config.optimizeDeps = { noDiscovery: true, include: [] };
      config.cacheDir = 'node_modules/.cache/hoistway';
    },
  },
};

/** Loads modules with a project's own Vite: its plugins, aliases, `define` and `.env` files. */
export async function viteImporter({ folder, configFile, vite: url }: ViteProject): Promise<Importer> {
  const vite = (await import(url)) as typeof Vite;
  // A config is written to be run from its folder: its `root` and other paths are relative to that.
  const before = process.cwd();
  process.chdir(folder);
  const server = await vite
    .createServer({ configFile, logLevel: 'silent', appType: 'custom', plugins: [transformOnly] })
    .finally(() => process.chdir(before));
  // The module runner came with Vite 6.
  const environment = parseInt(vite.version) >= 6 ? server.environments.ssr : null;
  const runner =
    environment && vite.createServerModuleRunner(environment, { hmr: false, sourcemapInterceptor: false });
  return {
    import: (file) => (runner ? runner.import(file) : server.ssrLoadModule(file)),
    sources: () => [
      ...server.config.configFileDependencies,
      ...(environment ?? server).moduleGraph.fileToModulesMap.keys(),
    ],
  };
}
