import type { Jiti, JitiOptions, TransformOptions } from 'jiti';
import { createRequire } from 'node:module';
import { extname } from 'node:path';

export interface Importer {
  import(file: string): Promise<unknown>;
  /** The files that it has translated. */
  sources(): Iterable<string>;
}

const LENT_PACKAGES = ['hoistway', 'xstate'];

function isInstalled(name: string, file: string): boolean {
  try {
    return !!createRequire(file).resolve(name);
  } catch {
    return false;
  }
}

/** Where a user's file finds `hoistway` and `xstate`: in its own project, or else in this package. */
export const packagePaths = (file: string): [name: string, path: string][] =>
  LENT_PACKAGES.map((name) => [
    name,
    createRequire(isInstalled(name, file) ? file : import.meta.url).resolve(name),
  ]);

/** A loader for a user's file. By default it is lent only the packages that its project lacks. */
export async function loaderFor(
  file: string,
  lends = (name: string): boolean => !isInstalled(name, file),
  more: JitiOptions = {},
): Promise<{ jiti: Jiti; options: JitiOptions }> {
  const { createJiti } = await import('jiti');
  const virtualModules = {};
  for (const [name, path] of packagePaths(file).filter(([one]) => lends(one))) {
    const get = (): unknown => createRequire(file)(path);
    Object.defineProperty(virtualModules, name, { get, enumerable: true });
  }
  const create = (options: JitiOptions): { jiti: Jiti; options: JitiOptions } => ({
    jiti: createJiti(file, { ...options, virtualModules }),
    options,
  });
  const options = { fsCache: false, interopDefault: false, jsx: /x$/.test(file), ...more };
  try {
    return create({ ...options, tsconfigPaths: true });
  } catch {
    // A tsconfig.json may extend one that only a build writes. Most modules load without it.
    return create(options);
  }
}

const dotted = (names: string): string[] => names.split(' ').map((name) => `.${name}`);
const CODE = dotted('js mjs cjs ts tsx mts cts mtsx ctsx jsx');
const STYLES = dotted('css scss sass less styl pcss');
const COMPONENTS = dotted('vue svelte');
const ASSETS = dotted(
  'svg png jpg jpeg gif webp avif ico mp3 wav ogg mp4 webm woff woff2 ttf otf pdf txt glb gltf',
);

/** What a bundler would make of a file that is not code, as far as a chart can tell. */
function standInFor(file: string): string | null {
  const [extension, path] = [extname(file), JSON.stringify(file)];
  if (ASSETS.includes(extension)) return `export default ${path};`;
  if (STYLES.includes(extension)) return 'export default new Proxy({}, { get: (_, name) => name });';
  if (!COMPONENTS.includes(extension)) return null;
  // Any other export would be undefined, and the chart wrong without a word.
  return `module.exports = new Proxy({ __esModule: true, default: {}, then: undefined }, {
    get(known, name) {
      if (name in known || typeof name === 'symbol' || name.startsWith('__')) return known[name];
      throw new Error('It reads ' + name + ' from ' + ${path} + ', which takes Vite and a config to compile.');
    },
  });`;
}

/** Loads an application's modules without its bundler: JSX is compiled, and styles and assets have stand-ins. */
export async function plainImporter(entry: string): Promise<Importer> {
  const { jiti: compiler } = await loaderFor(entry);
  const sources = new Set<string>();
  function transform(options: TransformOptions): { code: string } {
    const { filename = entry } = options;
    sources.add(filename);
    const source = standInFor(filename) ?? options.source;
    const isAutomatic = !/@jsx\s/.test(source) && isInstalled('react/jsx-runtime', filename);
    // In a .ts file, `<T>value` is a cast.
    const jsx = !/\.[cm]?ts$/.test(filename) && (isAutomatic ? { runtime: 'automatic' as const } : true);
    return { code: compiler.transform({ ...options, source, jsx }) };
  }
  const extensions = [...CODE, ...STYLES, ...COMPONENTS, ...ASSETS];
  const { jiti } = await loaderFor(entry, undefined, { extensions, transform });
  return { import: (file) => jiti.import(file), sources: () => sources };
}
