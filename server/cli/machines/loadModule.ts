import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { printable } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';
import { fieldsOf } from '../../../machines/workbench/describe';
import { loaderFor } from './loader';
import { causeOf, runUserCode } from './userCode';

export type Exports = Readonly<Record<string, unknown>>;

export const LOAD_LIMIT_MS = 10_000;

/** A timer cannot fire during an endless loop, so a second thread reports it and ends the command. */
const WATCHDOG = `
import('node:worker_threads').then(({ workerData }) => setTimeout(async () => {
  const session = new (await import('node:inspector')).Session();
  session.connectToMainThread();
  (await import('node:fs')).writeSync(2, workerData.message + '\\n');
  session.post('Runtime.evaluate', { expression: 'process.reallyExit(2)' });
  setInterval(() => {}, 1000);
}, workerData.afterMs));`;
/** Lets the timer go first wherever it can. */
const WATCHDOG_GRACE_MS = 500;

export const isFile = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => null))?.isFile() ?? false;

/** Runs a user's JavaScript or TypeScript module, ESM or CommonJS, and returns what it exports. */
export async function loadModule(path: string, limitMs = LOAD_LIMIT_MS): Promise<Exports> {
  const problem = (text: string): InputError => new InputError(`${printable(path)}  ${text}`);
  if (!(await isFile(path))) throw problem('There is no such file. Check the path.');
  const file = resolve(path);
  const { jiti } = await loaderFor(file);

  const text = `The module was still loading after ${limitMs / 1000} s. Keep the machine in a file that only defines it.`;
  const workerData = { afterMs: limitMs + WATCHDOG_GRACE_MS, message: problem(text).message };
  const watchdog = new Worker(WATCHDOG, { eval: true, workerData });
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(problem(text)), limitMs);
  });
  const loading = runUserCode(path, () => jiti.import(file)).catch((error: unknown) => {
    throw problem(`The module failed while loading: ${causeOf(error)}`);
  });
  try {
    return fieldsOf(await Promise.race([loading, overdue]));
  } finally {
    clearTimeout(timer);
    await watchdog.terminate();
  }
}
