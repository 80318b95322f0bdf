import { InvalidArgumentError, type Command } from 'commander';
import type { TraceLine } from '../simulation/playScenario';
import { limitOption, limitsOf, scriptsOption, type LimitFlag } from './flags';
import { runUserCode } from './machines/userCode';
import { printLines } from './printLines';
import { statusLine } from './statusLine';
import { streamTable } from './table';

const HELP = `
Examples:
  hoistway simulate morning.yaml
  hoistway simulate morning.yaml --json > trace.jsonl
  hoistway simulate quest.yaml --scripts scripts.ts

A scenario:
  building: tower.yaml       # a path from this file, or the building itself
  until: 60000               # milliseconds; by default, until nothing is due
  riders: [{id: r1, in: A}]  # optional; --sample prints their positions
  steps:
    - {at: 0, do: goto, lift: A, floor: 5}
    - {at: 900, do: call, lift: A, floor: 2, as: player}
    - {at: 1000, do: script, lift: A, name: quest, input: {lives: 3}}
    - {at: 5000, do: signal, lift: A, event: REPAIRED}

A step is "at" and any command of the protocol, such as goto, stop, divert,
holdDoors, service, hall or toggle. A refused step is a line of the trace, and
leaves the exit status at 0. Without "until", scripts are played for at most
an hour after the last step.`;

const COLUMNS = [
  { title: 'Time (s)', alignRight: true },
  { title: 'Subject' },
  { title: 'State' },
  { title: 'Detail' },
];

/** A table is held back for this many rows, to fit its columns to them. */
const MEASURED_ROWS = 1000;

function rowOf(line: TraceLine): string[] {
  const time = (line.t / 1000).toFixed(3);
  if ('refused' in line) return [time, `step ${line.step}`, 'refused', `${line.refused}: ${line.message}`];
  if ('service' in line) return [time, `lift ${line.lift}`, line.service, 'service'];
  if ('script' in line) {
    const { name, state } = line.script ?? { name: 'ended', state: '' };
    return [
      time,
      `lift ${line.lift}`,
      typeof state === 'string' ? state : JSON.stringify(state),
      `script ${name}`,
    ];
  }
  if ('rider' in line) {
    const place = line.position.map((metres) => metres.toFixed(3)).join(', ');
    return [
      time,
      `rider ${line.rider}`,
      line.on === null ? 'on foot' : `in ${line.on}`,
      `feet at [${place}]`,
    ];
  }
  if ('compartment' in line) {
    const pose = `box at ${line.boxHeight.toFixed(2)} m, door at ${line.doorAngle.toFixed(0)}°`;
    return [time, `compartment ${line.compartment}`, line.state, pose];
  }
  const trip = line.target === null ? '' : ` to ${line.target}`;
  return [
    time,
    `lift ${line.lift}`,
    line.state,
    `floor ${line.floor}${trip}, at ${line.height.toFixed(2)} m`,
  ];
}

function* mapped<From, To>(items: Iterable<From>, convert: (item: From) => To): Generator<To> {
  for (const item of items) yield convert(item);
}

async function printTrace(
  play: (onTime: (ms: number) => void) => Iterable<TraceLine>,
  until: number | null,
  json = false,
): Promise<void> {
  const status = statusLine();
  const whole = until === null ? '' : ` of ${until / 1000}`;
  const trace = play((ms) => {
    status.show(() => `Simulating: ${Math.floor(ms / 1000)}${whole} s`);
  });
  const lines = json
    ? mapped(trace, (line) => JSON.stringify(line))
    : streamTable(COLUMNS, mapped(trace, rowOf), MEASURED_ROWS);
  await printLines(lines, () => {
    if (process.stdout.isTTY) status.clear();
  }).finally(status.clear);
}

function parseSample(text: string): number {
  const ms = Number(text);
  if (!Number.isFinite(ms) || ms < 1)
    throw new InvalidArgumentError('Give a number of milliseconds, 1 or more.');
  return ms;
}

/** What scripts print goes to standard error, and so stays out of the trace. */
function* fenced<Item>(file: string, items: Iterator<Item>): Generator<Item> {
  const next = (): IteratorResult<Item> => runUserCode(file, () => items.next());
  for (let item = next(); !item.done; item = next()) yield item.value;
}

interface SimulateFlags extends LimitFlag {
  readonly json?: boolean;
  readonly sample?: number;
  readonly scripts?: string;
}

async function simulate(path: string, { json, sample, limit, scripts: file }: SimulateFlags): Promise<void> {
  const { loadScenario } = await import('../simulation/scenarioFile');
  const { playScenario } = await import('../simulation/playScenario');
  const { loadScriptsModule } = await import('./machines/loadModule');
  const { scriptsIn } = await import('./scripts/scriptsIn');
  const { withDemoScripts } = await import('./scripts/demoScripts');
  const given = file === undefined ? {} : scriptsIn(file, await loadScriptsModule(file));
  const { scenario, warnings } = await loadScenario(path, await limitsOf({ limit }), (building) =>
    withDemoScripts(given, building),
  );
  for (const warning of warnings) console.error(warning);
  if (sample !== undefined && !scenario.riders?.length)
    console.error('warning: --sample has no effect, because the scenario has no riders.');
  const warn = (message: string): void => console.error(`warning: ${message}`);
  const play = (onTime: (ms: number) => void): Iterable<TraceLine> => {
    const trace = playScenario({ ...scenario, warn }, sample, onTime);
    return file === undefined ? trace : fenced(file, trace);
  };
  await printTrace(play, scenario.until, json);
}

export function registerSimulate(program: Command): void {
  program
    .command('simulate')
    .description('Play a scenario on a virtual clock, and print what happens')
    .argument('<scenario>', 'a YAML or JSON scenario file')
    .option('--json', 'print the trace as JSON Lines')
    .option('--sample <ms>', "also print each rider's position this often", parseSample)
    .addOption(scriptsOption())
    .addOption(limitOption())
    .addHelpText('after', HELP)
    .action(simulate);
}
