#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../../machines/errors';
import { exitIfUserCodeRan } from './machines/userCode';
import { EXIT_BAD_INPUT } from './flags';
import { createProgram } from './program';

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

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
