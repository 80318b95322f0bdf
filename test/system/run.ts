import { parseArgs } from 'node:util';
import { neverHappened, simulate } from './simulation';

const text = { type: 'string' };
const { values } = parseArgs({ options: { seed: text, seeds: text, from: text } });

function wholeNumber(flag, fallback) {
  const given = values[flag] ?? fallback;
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  console.error(`--${flag} takes a whole number above 0, not "${given}".`);
  process.exit(2);
}

const replays = values.seed !== undefined;
const [first, total] = replays
  ? [wholeNumber('seed'), 1]
  : [wholeNumber('from', '1'), wholeNumber('seeds', '1000')];
const counts = new Map();
let failures = 0;

for (let done = 1; done <= total; done++) {
  await simulate(first + done - 1, { counts, trace: replays ? console.log : undefined }).catch((error) => {
    failures++;
    console.error(replays ? error.cause : error.message);
  });
  if (done % 50 === 0 || done === total)
    console.error(`${done} of ${total} seeds, ${failures} failed, ${process.uptime().toFixed(0)} s`);
}

const missing = total < 20 ? [] : neverHappened(counts);
if (!replays) console.table(Object.fromEntries([...counts].sort()));
if (missing.length > 0) console.error(`These never happened: ${missing.join(', ')}.`);
process.exitCode = failures + missing.length > 0 ? 1 : 0;
