import { realpath, stat } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import { printable } from '../../../machines/building/reader/wording';
import { InputError, messageOf } from '../../../machines/errors';
import { fieldsOf } from '../../../machines/workbench/describe';
import { loaderFor, plainImporter, type Importer } from './loader';
import { DEFAULT_LOAD_TIMEOUT, type LoadOptions } from './loadFlags';
import { withinLimit } from './timeLimit';
import { causeOf, runUserCode } from './userCode';
import { viteImporter, viteProjectOf } from './viteLoader';

export type Exports = Readonly<Record<string, unknown>>;

/** Of a module of scripts. */
export const LOAD_LIMIT_MS = 10_000;

/** A project's files share one Vite, so that a machine, its model and the setup meet the same modules. */
const viteByFolder = new Map<string, Promise<Importer>>();
const importers = new Set<Importer>();
const setUp = new Set<string>();

export const translatedFiles = (): string[] => [...importers].flatMap((one) => [...one.sources()]);

export const isFile = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => null))?.isFile() ?? false;

const problem = (path: string, text: string): InputError => new InputError(`${printable(path)}  ${text}`);

export const noSuchFile = (path: string): InputError =>
  problem(path, 'There is no such file. Check the path.');

function explain(error: unknown): string {
  const cause = causeOf(stripVTControlCharacters(messageOf(error)));
  const name = /^([\w$]+) is not defined$/.exec(cause)?.[1];
  if (name === undefined) return cause;
  return `${cause}\n  If a build or a browser provides it, set globalThis.${name} in a file, and give that as --setup FILE.`;
}

/** Runs a user's code within the time limit. `what` names it in errors, as "The module". */
export function whileLoading<T>(
  { path, what }: { readonly path: string; readonly what: string },
  { loadTimeout = DEFAULT_LOAD_TIMEOUT }: LoadOptions,
  work: () => T | Promise<T>,
): Promise<T> {
  const text = `${what} was still loading after ${loadTimeout} s. Keep the machine in a file that only defines it, or raise --load-timeout.`;
  return withinLimit(loadTimeout * 1000, problem(path, text), async () => {
    try {
      return await runUserCode(path, work);
    } catch (error) {
      throw problem(path, `${what} failed while loading: ${explain(error)}`);
    }
  });
}

function importWith(importer: Importer, file: string): Promise<unknown> {
  importers.add(importer);
  return importer.import(file);
}

/** By the Vite of `entry`'s project if it can. Vite runs no CommonJS, and a config may need what is not installed. */
async function importIn(entry: string, file: string): Promise<unknown> {
  const plainly = async (): Promise<unknown> => importWith(await plainImporter(file), file);
  const project = /\.c[jt]s$/.test(file) ? null : await viteProjectOf(entry);
  if (!project) return plainly();
  const warn = (text: string, error: unknown): void =>
    console.error(`${printable(project.configFile || file)}  warning: ${text}: ${explain(error)}`);
  if (!viteByFolder.has(project.folder)) viteByFolder.set(project.folder, viteImporter(project));
  const vite = await viteByFolder
    .get(project.folder)
    ?.catch((error: unknown) => warn('Vite did not start, so its config is not used', error));
  if (!vite) return plainly();
  try {
    return await importWith(vite, file);
  } catch (error) {
    const loaded = await plainly().catch(() => {
      throw error;
    });
    warn(`${printable(file)} was loaded without Vite, which failed on it`, error);
    return loaded;
  }
}

async function realFile(path: string): Promise<string> {
  if (!(await isFile(path))) throw noSuchFile(path);
  return realpath(path);
}

/** Runs a user's JavaScript or TypeScript module as its own project would, and returns what it exports. */
export async function loadModule(path: string, options: LoadOptions = {}): Promise<Exports> {
  const file = await realFile(path);
  const { setup } = options;
  if (setup !== undefined && !setUp.has(setup)) {
    const setupFile = await realFile(setup);
    await whileLoading({ path: setup, what: 'The setup' }, options, () => importIn(file, setupFile));
    setUp.add(setup);
  }
  return fieldsOf(await whileLoading({ path, what: 'The module' }, options, () => importIn(file, file)));
}

/** Without Vite, as a server loads them. */
export async function loadScriptsModule(path: string): Promise<Exports> {
  const file = await realFile(path);
  const { jiti } = await loaderFor(file);
  const overdue = problem(path, `The module was still loading after ${LOAD_LIMIT_MS / 1000} s.`);
  const load = (): Promise<unknown> =>
    runUserCode(path, () => jiti.import(file)).catch((error: unknown) => {
      throw problem(path, `The module failed while loading: ${causeOf(error)}`);
    });
  return fieldsOf(await withinLimit(LOAD_LIMIT_MS, overdue, load));
}
