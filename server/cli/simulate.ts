import { InvalidArgumentError, type Command } from 'commander';
import type { TraceLine } from '../simulation/playScenario';
import { limitOption, limitsOf, type LimitFlag } from './flags';
import { printLines } from './printLines';
import { statusLine } from './statusLine';
import { streamTable } from './table';

const HELP = `
Examples:
  hoistway simulate morning.yaml
  hoistway simulate morning.yaml --json > trace.jsonl

A scenario:
  building: tower.yaml       # a path from this file, or the building itself
  until: 60000               # milliseconds; by default, until nothing is due
  riders: [{id: r1, in: A}]  # optional; --sample prints their positions
  steps:
    - {at: 0, do: goto, lift: A, floor: 5}
    - {at: 900, do: call, lift: A, floor: 2, as: player}

A lift takes call, goto, cancel, teleport, pause, resume, power, lock and
interaction. A compartment takes toggle and speed. A refused step is a line
of the trace, and leaves the exit status at 0.`;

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

export function registerSimulate(program: Command): void {
  program
    .command('simulate')
    .description('Play a scenario on a virtual clock, and print what happens')
    .argument('<scenario>', 'a YAML or JSON scenario file')
    .option('--json', 'print the trace as JSON Lines')
    .option('--sample <ms>', "also print each rider's position this often", parseSample)
    .addOption(limitOption())
    .addHelpText('after', HELP)
    .action(
      async (path: string, { json, sample, limit }: LimitFlag & { json?: boolean; sample?: number }) => {
        const { loadScenario } = await import('../simulation/scenarioFile');
        const { playScenario } = await import('../simulation/playScenario');
        const { scenario, warnings } = await loadScenario(path, await limitsOf({ limit }));
        for (const warning of warnings) console.error(warning);
        if (sample !== undefined && !scenario.riders?.length)
          console.error('warning: --sample has no effect, because the scenario has no riders.');
        await printTrace((onTime) => playScenario(scenario, sample, onTime), scenario.until, json);
      },
    );
}
