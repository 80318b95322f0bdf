import { InvalidArgumentError, type Command } from 'commander';

export interface LoadOptions {
  /** A module to run before any other of the user's. */
  readonly setup?: string;
  /** In seconds. */
  readonly loadTimeout?: number;
}

export const DEFAULT_LOAD_TIMEOUT = 30;
const MAX_LOAD_TIMEOUT = 3600;

function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_LOAD_TIMEOUT) return Number(text);
  throw new InvalidArgumentError(`Give a number of seconds, above 0 and up to ${MAX_LOAD_TIMEOUT}.`);
}

const LOADING_COMMANDS = ['chart', 'check', 'testgen', 'inspect'];

/** Gives the commands that load a user's machine the flags of `LoadOptions`. */
export function addLoadFlags(program: Command): void {
  for (const command of program.commands.filter((one) => LOADING_COMMANDS.includes(one.name()))) {
    command
      .option('--setup <file>', 'a module to run first, such as one that defines globals')
      .option(
        '--load-timeout <seconds>',
        'how long a module may take to load',
        parseSeconds,
        DEFAULT_LOAD_TIMEOUT,
      );
  }
}
