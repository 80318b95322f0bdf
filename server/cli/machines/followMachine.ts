// `hoistway inspect FILE`. Each load has a process of its own, because Node never forgets an ES module, and
// so that an edit which loops or crashes cannot take the inspector with it.
import { fork, type ChildProcess } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { Session } from 'node:inspector';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../../machines/errors';
import { chartGraph, type ChartGraph } from '../../../machines/workbench/graph';
import type { OpenFile } from '../../../machines/workbench/inspection/relay';
import { DEFAULT_LOAD_TIMEOUT, type LoadOptions } from './loadFlags';
import { loadMachine, splitSpec } from './loadMachine';
import { translatedFiles } from './loadModule';

const POLL_MS = 250;
const MAX_PROBLEM_CHARACTERS = 4000;

interface Report extends Pick<OpenFile, 'chart' | 'problem'> {
  readonly sources: readonly string[];
}

/** Plain ES modules go past our loaders. The debugger lists them as it is enabled. */
function filesRunByNode(): string[] {
  const files = Object.keys(createRequire(import.meta.url).cache);
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params: { url } }) => {
    if (url.startsWith('file:')) files.push(fileURLToPath(url));
  });
  session.post('Debugger.enable');
  session.disconnect();
  return files;
}

/** The child's part. */
export async function reportMachine(spec: string, options: LoadOptions): Promise<void> {
  let [chart, problem]: [ChartGraph | null, string | null] = [null, null];
  try {
    chart = chartGraph((await loadMachine(spec, options)).machine);
  } catch (error) {
    problem = messageOf(error).slice(0, MAX_PROBLEM_CHARACTERS);
  }
  const ours = dirname(fileURLToPath(import.meta.url)) + sep;
  const sources = [...translatedFiles(), ...filesRunByNode()]
    .filter((file) => isAbsolute(file))
    .map((file) => resolve(file))
    .filter((file) => !file.startsWith(ours) && !file.includes(`${sep}node_modules${sep}`));
  await new Promise((sent) => process.send?.({ chart, problem, sources } satisfies Report, sent));
}

/** Looking by name sees an editor that saves by renaming. A folder's stamp is its listing. */
function stampOf(path: string): number | string | null {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? readdirSync(path).join('/') : stats.ctimeMs;
  } catch {
    return null;
  }
}

const stampsOf = (paths: Iterable<string>): Map<string, ReturnType<typeof stampOf>> =>
  new Map([...paths].map((path) => [path, stampOf(path)]));

/** Shows the machine now, and after each edit to its file or imports. Returns the function that stops it. */
export async function followMachine(
  spec: string,
  { setup, loadTimeout = DEFAULT_LOAD_TIMEOUT }: LoadOptions,
  show: (file: OpenFile) => void,
): Promise<() => void> {
  const flags = [`--load-timeout=${loadTimeout}`, ...(setup === undefined ? [] : [`--setup=${setup}`])];
  const named = [(await splitSpec(spec)).path, setup].flatMap((path) => (path ? resolve(path) : []));
  let stamps = stampsOf(named);
  let chart: ChartGraph | null = null;
  let child: ChildProcess | null = null;
  let files = named;

  function finish({ chart: loaded, problem, sources }: Report, startedAt: number): void {
    child?.kill('SIGKILL');
    child = null;
    chart = loaded ?? chart;
    // A failed load may not have met every import, and may be mended by a file that is not there yet.
    files = [...new Set([...(loaded ? named : files), ...sources])];
    const now = stampsOf([...files, ...(loaded ? [] : files.map((file) => dirname(file)))]);
    for (const [path, stamp] of now) {
      // An edit during the load has to show as a change.
      if (stamps.has(path)) now.set(path, stamps.get(path) ?? null);
      else if (typeof stamp === 'number' && stamp > startedAt) now.set(path, null);
    }
    stamps = now;
    show({ name: spec, chart, problem, isLoading: false });
  }

  function load(): void {
    child?.kill('SIGKILL');
    stamps = stampsOf(files);
    show({ name: spec, chart, problem: null, isLoading: true });
    const startedAt = Date.now();
    const own = fork(process.argv[1] ?? '', ['inspect', '--report', ...flags, '--', spec], {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    child = own;
    let printed = '';
    own.stderr?.setEncoding('utf8').on('data', (text: string) => {
      process.stderr.write(text);
      printed = (printed + text).slice(-MAX_PROBLEM_CHARACTERS);
    });
    const fail = (problem: string): void => {
      if (child === own) finish({ chart: null, problem, sources: [] }, startedAt);
    };
    own.on('message', (report: Partial<Report> | null) => {
      // The user's module may send messages of its own, as to a process manager.
      if (child === own && report?.sources) finish(report as Report, startedAt);
    });
    own.on('error', (error) => fail(error.message));
    own.on('close', () => fail(printed.trim() || 'The module ended its process while loading.'));
  }

  load();
  const poll = setInterval(() => {
    if ([...stamps].some(([path, stamp]) => stampOf(path) !== stamp)) load();
  }, POLL_MS);
  return () => {
    clearInterval(poll);
    child?.kill('SIGKILL');
    child = null;
  };
}
