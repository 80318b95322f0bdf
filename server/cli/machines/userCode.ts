import { AsyncLocalStorage } from 'node:async_hooks';
import { printable } from '../../../machines/building/reader/wording';
import { messageOf } from '../../../machines/errors';

/** Holds a user's file name in all that the file sets going, its timers and promises included. */
const origin = new AsyncLocalStorage<string>();
let fenced = false;

export const causeOf = (error: unknown): string =>
  messageOf(error).trim().split('\n').map(printable).join('\n  ');

function fence(): void {
  fenced = true;
  const { stdout, stderr } = process;
  const [toOutput, toMessages] = [stdout.write.bind(stdout), stderr.write.bind(stderr)];
  stdout.write = ((...args: Parameters<typeof toOutput>) =>
    (origin.getStore() === undefined ? toOutput : toMessages)(...args)) as typeof toOutput;

  const exit = process.exit.bind(process);
  process.exit = (code) => {
    if (origin.getStore() !== undefined) throw new Error('It calls process.exit().');
    return exit(code ?? process.exitCode);
  };

  process.on('uncaughtException', (error) => {
    const file = origin.getStore();
    if (file === undefined) {
      console.error(error);
      exit(1);
    } else {
      console.error(`${printable(file)}  warning: something that it started failed: ${causeOf(error)}`);
    }
  });
}

/** Runs a user's code so that it cannot spoil a command: what it prints goes to standard error. */
export function runUserCode<T>(file: string, work: () => T): T {
  if (!fenced) fence();
  return origin.run(file, work);
}

/** A user's code may leave timers or servers behind, which would keep a finished command from ending. */
export async function exitIfUserCodeRan(): Promise<void> {
  if (!fenced) return;
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((flushed) => stream.write('', flushed));
  }
  process.exit();
}
