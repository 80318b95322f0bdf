import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs one of the manual's examples against the built package, and returns what it printed. */
export async function runExample(name) {
  const { stdout } = await promisify(execFile)(process.execPath, [`docs/examples/${name}`]);
  return stdout;
}
