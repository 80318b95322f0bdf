import type { Jiti, JitiOptions } from 'jiti';
import { createRequire } from 'node:module';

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
  const options = { fsCache: false, interopDefault: false, jsx: /x$/.test(file) };
  try {
    return create({ ...options, tsconfigPaths: true });
  } catch {
    // A tsconfig.json may extend one that only a build writes. Most modules load without it.
    return create(options);
  }
}
