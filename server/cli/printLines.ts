import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';

const LINES_A_TURN = 256;

/** Prints lines no faster than they are read. It pauses now and then, so that a closed pipe is noticed. */
export async function printLines(lines: Iterable<string>, beforeEach: () => void): Promise<void> {
  let count = 0;
  for (const line of lines) {
    beforeEach();
    console.log(line);
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
    else if (++count % LINES_A_TURN === 0) await setImmediate();
  }
}
