import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  DEFAULT_TRANSFER_MS,
  DISPATCHER_NAMES,
  PATTERN_NAMES,
  type TrafficDemand,
} from '../../machines/bank/traffic';
import { printable } from '../../machines/building/reader/wording';
import type { TrafficOrder, TrafficReport } from '../simulation/trafficReport';
import { EXIT_FAILED, limitOption, limitsOf, type LimitFlag } from './flags';
import { checkApart } from './outputFiles';
import { statusLine } from './statusLine';
import { tableLines } from './table';

type TrafficFlags = TrafficDemand & Omit<TrafficOrder, 'demand'> & LimitFlag & { readonly json?: boolean };

const numberWhere =
  (isGood: (value: number) => boolean, wanted: string) =>
  (text: string): number => {
    if (text.trim() === '' || !isGood(Number(text))) throw new InvalidArgumentError(`Give ${wanted}.`);
    return Number(text);
  };

const upTo = (most: number): ((text: string) => number) =>
  numberWhere((value) => value > 0 && value <= most, `a number above 0, up to ${most}`);
const whole = numberWhere(Number.isSafeInteger, 'a whole number');

function describe(report: TrafficReport): string {
  const seconds = (...values: number[]): string[] => values.map((value) => value.toFixed(1));
  const columns = [
    { title: 'Seconds' },
    ...['Mean', '95th percentile', 'Longest'].map((title) => ({ title, alignRight: true })),
  ];
  return [
    `Bank "${printable(report.bank)}" delivered ${report.delivered} of ${report.arrived} passengers.`,
    '',
    ...tableLines(columns, [
      ['Wait', ...seconds(report.meanWaitS, report.p95WaitS, report.longestWaitS)],
      ['Journey', ...seconds(report.meanJourneyS, report.p95JourneyS, report.longestJourneyS)],
    ]),
    '',
    `Handling capacity: ${Math.round(report.handlingCapacityPer5Min)} people in 5 minutes.`,
  ].join('\n');
}

async function traffic(
  path: string,
  { json, minutes, dispatcher, csv, plot, limit, ...demand }: TrafficFlags,
): Promise<void> {
  const [{ loadBuilding }, { reportTraffic }] = await Promise.all([
    import('../store/inputFiles'),
    import('../simulation/trafficReport'),
  ]);
  const { building, warnings } = await loadBuilding(path, await limitsOf({ limit }));
  for (const warning of warnings) console.error(warning);
  if (building.lifts.some(({ initialScript }) => initialScript !== undefined))
    console.error("warning: the building's scripts are not run in a traffic study.");
  await checkApart({ 'the building file': path, 'the CSV file': csv, 'the plot': plot });
  const progress = statusLine();
  const report = await reportTraffic(building, { demand, minutes, dispatcher, csv, plot }, (task, share) =>
    progress.show(() => `${task}: ${Math.floor(share * 100)}%`),
  ).finally(progress.clear);
  console.log(json ? JSON.stringify({ ...demand, minutes, dispatcher, ...report }) : describe(report));
  const shortfall = `cannot carry ${demand.rate} people in 5 minutes: it manages about ${Math.round(report.handlingCapacityPer5Min)}`;
  if (report.overloaded !== null) {
    console.error(`The bank ${shortfall}, and ${report.overloaded}. Lower --rate, or add cars.`);
    process.exitCode = EXIT_FAILED;
  } else if (demand.rate > report.handlingCapacityPer5Min) {
    console.error(`warning: the bank ${shortfall}. The queues grew until the arrivals ended.`);
  }
}

export function registerTraffic(program: Command): void {
  program
    .command('traffic')
    .description('Run seeded passengers through a bank of lifts, on a virtual clock')
    .argument('<building>', 'a building file or an Open-RMF map')
    .addOption(new Option('--pattern <name>', 'who goes where').choices(PATTERN_NAMES).default('lunch'))
    .requiredOption('--rate <people>', 'arrivals in 5 minutes', upTo(10_000))
    .option('--minutes <number>', 'how long people keep arriving', upTo(10_080), 30)
    .option('--seed <number>', 'the same seed gives the same passengers', whole, 1)
    .addOption(
      new Option('--dispatcher <name>', 'how a car is chosen').choices(DISPATCHER_NAMES).default('eta'),
    )
    .option('--bank <name>', 'which bank, if there are several')
    .option('--entrance <floor>', 'where people come in (default: the floor nearest to z = 0)', whole)
    .option(
      '--transfer-ms <number>',
      'the time for one person to get in or out',
      numberWhere((ms) => ms >= 0 && ms <= 60_000, 'a number from 0 to 60000'),
      DEFAULT_TRANSFER_MS,
    )
    .option('--csv <file>', 'write one row a passenger')
    .option('--plot <file>', 'write a plot, as SVG')
    .option('--json', 'print the report as JSON')
    .addOption(limitOption())
    .addHelpText(
      'after',
      '\nExample:\n  hoistway traffic tower.yaml --pattern up-peak --rate 60 --minutes 30 --seed 1 --plot morning.svg',
    )
    .action(traffic);
}
