import type { ModuleCache } from 'jiti';
import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve, sep } from 'node:path';
import { runInNewContext } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { printable } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';
import { fieldsOf } from '../../../machines/workbench/describe';
import type { Scripts } from '../../engine/world/supervisors/scriptLibrary';
import { loaderFor, packagePaths } from '../machines/loader';
import { isFile, LOAD_LIMIT_MS } from '../machines/loadModule';
import { causeOf, runUserCode } from '../machines/userCode';
import { scriptsIn } from './scriptsIn';

const require = createRequire(import.meta.url);
const TRIAL_HEAP_MB = 512;

/** An ordinary error is left for the real load, which also learns from it what to watch. */
const TRIAL = `
const { parentPort, workerData: { loader, file, options, packages } } = require('node:worker_threads');
const virtualModules = Object.fromEntries(packages.map(([name, path]) => [name, require(path)]));
try {
  require(loader).createJiti(file, { ...options, virtualModules })(file);
} catch {}
parentPort.postMessage(null);`;

/** The scripts module of a running server, which is loaded afresh each time, with the local files that it imports. */
export class ScriptsFile {
  /** The module and its local imports. A failed load only adds to them, since it may not have met them all. */
  sources: ReadonlySet<string>;

  constructor(
    readonly path: string,
    private readonly limitMs = LOAD_LIMIT_MS,
  ) {
    this.sources = new Set([resolve(path)]);
  }

  /** Throws an `InputError`. */
  async load({ isServing }: { isServing: boolean }): Promise<Scripts> {
    const problem = (text: string): InputError => new InputError(`${printable(this.path)}  ${text}`);
    if (!(await isFile(this.path))) throw problem('There is no such file. Check the path.');
    let loaded: unknown;
    try {
      const file = realpathSync(this.path);
      // Lending both spares their translation, and keeps them out of the files to watch.
      const { jiti, options } = await loaderFor(file, () => true);
      const packages = packagePaths(file);
      if (isServing) await this.tryInThread({ loader: require.resolve('jiti'), file, options, packages });
      // Node never forgets what `import` has loaded, so this goes by `require`.
      loaded = this.run(file, (cache) =>
        jiti.evalModule(readFileSync(file, 'utf8'), { filename: file, cache }),
      );
    } catch (error) {
      throw problem(`The module failed while loading: ${causeOf(error)}`);
    }
    return scriptsIn(this.path, fieldsOf(loaded));
  }

  /** An endless loop in the file then holds up only that thread, and not the lifts. */
  private async tryInThread(workerData: object): Promise<void> {
    const resourceLimits = { maxOldGenerationSizeMb: TRIAL_HEAP_MB };
    const worker = new Worker(TRIAL, { eval: true, workerData, resourceLimits, stdout: true, stderr: true });
    let timer: NodeJS.Timeout | undefined;
    try {
      await new Promise((done, fail) => {
        worker.on('message', done).on('error', fail);
        worker.on('exit', () => fail(new Error('It calls process.exit().')));
        timer = setTimeout(
          () => fail(new Error(`It was not done after ${this.limitMs / 1000} s.`)),
          this.limitMs,
        );
      });
    } finally {
      clearTimeout(timer);
      void worker.terminate();
    }
  }

  private run(file: string, evaluate: (cache: ModuleCache) => unknown): unknown {
    for (const [, path] of packagePaths(file)) require(path);
    const [before, translated] = [new Set(Object.keys(require.cache)), {}];
    let kept: Iterable<string> = this.sources;
    try {
      const load = (): unknown => evaluate(translated);
      const loaded = runUserCode(this.path, (): unknown =>
        runInNewContext('load()', { load }, { timeout: LOAD_LIMIT_MS }),
      );
      kept = [];
      return loaded;
    } finally {
      const local = Object.keys({ ...translated, ...require.cache }).filter(
        (name) => !before.has(name) && (name === file || !resolve(name).includes(`${sep}node_modules${sep}`)),
      );
      for (const name of local) Reflect.deleteProperty(require.cache, name);
      this.sources = new Set([...kept, this.path, file, ...local].map((name) => resolve(name)));
    }
  }
}
