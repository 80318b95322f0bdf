import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { buildProduct } from './harness/product.mjs';
import { SYSTEMS } from './harness/systems.mjs';
import { STANDARD } from './harness/workload.mjs';
import { PARTS } from './parts/index.mjs';
import { isMet, tablesOf } from './report/figures.mjs';
import { saveResult, writeReport } from './report/write.mjs';

const namesIn = (known) => (text) => {
  const names = text.split(',');
  const unknown = names.find((name) => !Object.hasOwn(known, name));
  if (unknown === undefined) return [...new Set(names)];
  throw new InvalidArgumentError(`There is no "${unknown}". Use ${Object.keys(known).join(', ')}.`);
};

function count(text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

const listing = (title, entries, field) =>
  `\n${title}:\n${Object.entries(entries)
    .map(([name, entry]) => `  ${name.padEnd(18)}${entry[field]}`)
    .join('\n')}`;

const program = new Command('npm run bench --')
  .description('Measures Hoistway, and Colyseus beside it. docs/performance.md gives the method.')
  .option('--quick', 'short windows; by default only the replication part, with three systems')
  .option('--json', 'end with one line of JSON')
  .option('--only <parts>', 'the parts to run, with commas between', namesIn(PARTS))
  .option('--systems <systems>', 'the systems of the replication part, with commas between', namesIn(SYSTEMS))
  .option('--lifts <n>', 'lifts in the standard load', count, STANDARD.lifts)
  .option('--clients <n>', 'clients in the standard load', count, STANDARD.clients)
  .option('--seconds <n>', 'length of each measured window', count)
  .option('--rounds <n>', 'repeat the replication part, and take medians', count, 1)
  .option('--profile <folder>', 'write CPU profiles of the replication window', (path) => resolve(path))
  .option('--soak [minutes]', 'run the soak, alone unless --only names more (10 minutes by default)', count)
  .option('--save', 'keep the figures of the parts that ran, and redraw docs/performance.md')
  .option('--report', 'run nothing, and redraw docs/performance.md from the kept figures')
  .addHelpText('after', `${listing('Parts', PARTS, 'about')}\n${listing('Systems', SYSTEMS, 'title')}`)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();

const options = program.opts();

function chosenParts({ only, soak, quick, systems, profile, report }) {
  if (report) return [];
  if (soak) return [...new Set([...(only ?? []), 'soak'])];
  if (only) return only;
  if (quick || systems || profile) return ['replication'];
  return Object.keys(PARTS).filter((name) => !PARTS[name].onRequest);
}

if (options.save) {
  const altered = ['quick', 'systems', 'lifts', 'clients', 'seconds', 'profile'].find(
    (name) => program.getOptionValueSource(name) === 'cli',
  );
  if (altered) program.error(`The docs describe the standard run, so --save does not go with --${altered}.`);
}

const names = chosenParts(options);
if (names.length > 0) await buildProduct();
const results = {};
const missed = [];
for (const name of names) {
  const part = PARTS[name];
  const progress = (step) => console.error(`${process.uptime().toFixed(0).padStart(4)} s  ${name}: ${step}`);
  try {
    progress('starting');
    results[name] = await part.run({ ...options, progress });
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
    continue;
  }
  console.log(`\n${name}: ${part.about}\n\n${tablesOf(part, results[name])}\n`);
  for (const figure of part.figures(results[name])) if (isMet(figure) === false) missed.push(figure.what);
  if (options.save) await saveResult(name, results[name]);
}
if (options.save || options.report) await writeReport();
if (options.json) console.log(JSON.stringify({ ...results, missed }));
