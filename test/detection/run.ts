// Measures how many planted faults each kind of generated suite catches.
import { parseArgs } from 'node:util';
import { CHARTS, measure, STRONGEST } from './measure';

const REQUIRED_SHARE = 0.98;

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string', default: '1' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(CHARTS, name));
if (unknown)
  throw new Error(`There is no system "${unknown}". Name any of ${Object.keys(CHARTS).join(', ')}.`);

const all = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(CHARTS)) {
  const one = await measure(name, { seed: Number(values.seed) });
  const caught = Object.values(one.results).map(({ missed }) => one.faults - missed.length);
  console.log(`${name}: ${one.planted} planted, ${one.faults} change behaviour, caught ${caught.join(', ')}`);
  for (const fault of one.results[STRONGEST].missed) console.log(`  Missed: ${fault}`);
  all.push(one);
}

const sum = (part) => all.reduce((total, one) => total + part(one), 0);
const faults = sum((one) => one.faults);
const caughtBy = (kind) => faults - sum(({ results }) => results[kind].missed.length);

console.log(`\n${faults} of ${sum((one) => one.planted)} faults change behaviour.\n`);
console.log('| Suite | Caught | Tests | Steps | Time |\n| --- | --- | --- | --- | --- |');
for (const kind of Object.keys(all[0].results)) {
  const [tests, steps, ms] = ['tests', 'steps', 'ms'].map((key) => sum(({ results }) => results[kind][key]));
  const caught = `${caughtBy(kind)} (${((100 * caughtBy(kind)) / faults).toFixed(1)}%)`;
  const sizes = [tests, steps].map((count) => count.toLocaleString('en'));
  console.log(`| ${[kind, caught, ...sizes, `${(ms / 1000).toFixed(1)} s`].join(' | ')} |`);
}
if (caughtBy(STRONGEST) < REQUIRED_SHARE * faults) {
  console.error(`${STRONGEST} must catch ${REQUIRED_SHARE * 100}%.`);
  process.exitCode = 1;
}
