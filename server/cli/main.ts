#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../../machines/errors';
import { engines } from '../../package.json';
import { exitIfUserCodeRan } from './machines/userCode';
import { EXIT_BAD_INPUT } from './flags';
import { createProgram } from './program';

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

// Much works on an older Node all the same, so this only explains a failure that may follow.
if (!('require_module' in process.features && process.features.require_module))
  console.error(`Hoistway needs Node ${engines.node}, and this is ${process.version}. It may fail.`);

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  } else if (error instanceof InputError) {
    console.error(error.message);
    process.exitCode = EXIT_BAD_INPUT;
  } else {
    throw error;
  }
}
await exitIfUserCodeRan();
