import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { bankFault } from '../../machines/bank/agreement';
import { DISPATCHERS, type DispatcherName } from '../../machines/bank/dispatcher';
import { demandSchema, type TrafficDemand, type TrafficSummary } from '../../machines/bank/traffic';
import type { Building } from '../../machines/building/building';
import { InputError } from '../../machines/errors';
import { parse } from '../engine/parse';
import { journeyS, summarise, waitS, type Journey } from '../engine/traffic/passengers';
import { planTraffic } from '../engine/traffic/plan';
import { finish, handlingCapacity, study } from '../engine/traffic/study';
import { plotStudy } from './trafficPlot';

const MAX_PASSENGERS = 500_000;

export interface TrafficOrder {
  readonly demand: TrafficDemand;
  readonly minutes: number;
  readonly dispatcher: DispatcherName;
  readonly csv?: string | undefined;
  readonly plot?: string | undefined;
}

export interface TrafficReport extends TrafficSummary {
  readonly bank: string;
  readonly cars: number;
  readonly arrived: number;
  readonly handlingCapacityPer5Min: number;
  readonly overloaded: string | null;
}

/** A file that names no bank, as an Open-RMF map, is studied as one bank of all its lifts. */
function withABank(building: Building): Building {
  if (building.lifts.some(({ bank }) => bank !== null)) return building;
  const lifts = building.lifts.map((lift) => ({ ...lift, bank: 'all lifts' }));
  for (const lift of lifts) {
    const fault = bankFault(lift, lifts);
    if (fault)
      throw new InputError(
        `The building names no bank, and its lifts cannot form one. In lift "${lift.id}", ${fault}`,
      );
  }
  return { ...building, lifts };
}

async function write(path: string | undefined, content: () => Iterable<string>): Promise<void> {
  if (path === undefined) return;
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(content(), createWriteStream(path));
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${(error as Error).message}.`);
  }
}

export async function reportTraffic(
  given: Building,
  order: TrafficOrder,
  onProgress: (task: string, share: number) => void,
): Promise<TrafficReport> {
  const { demand, minutes } = order;
  const checked = parse(demandSchema, demand);
  if (!checked.ok) throw new InputError(checked.message);
  if ((demand.rate * minutes) / 5 > MAX_PASSENGERS)
    throw new InputError(
      `That is over the limit of ${MAX_PASSENGERS} passengers. Lower --rate or --minutes.`,
    );
  const building = withABank(given);
  const [plan, dispatcher] = [planTraffic(building, demand), DISPATCHERS[order.dispatcher]];
  const done = finish(study(building, plan, dispatcher, minutes), (share) => onProgress('Simulating', share));
  await write(order.csv, () => journeysCsv(done.journeys));
  await write(order.plot, () => [
    plotStudy(`${building.name}: ${demand.pattern}, ${demand.rate} in 5 minutes, ${order.dispatcher}`, done),
  ]);
  return {
    bank: plan.bank.name,
    cars: plan.cars.length,
    arrived: done.arrived,
    ...summarise(done.journeys),
    handlingCapacityPer5Min: finish(handlingCapacity(building, plan, dispatcher), (share) =>
      onProgress('Measuring capacity', share),
    ),
    overloaded: done.overloaded,
  };
}

/** Quoted, and kept from being taken for a formula by a spreadsheet. */
const asText = (text: string): string => `"${text.replace(/^(?=[=+\-@\t\r])/, "'").replaceAll('"', '""')}"`;

/** One row a passenger, in order of arrival. */
function* journeysCsv(journeys: readonly Journey[]): Generator<string> {
  yield 'arrivedS,from,to,lift,waitS,journeyS\n';
  for (const one of journeys.toSorted((a, b) => a.arrivesAt - b.arrivesAt)) {
    const [arrived, wait, journey] = [one.arrivesAt / 1000, waitS(one), journeyS(one)].map((s) =>
      s.toFixed(3),
    );
    yield `${[arrived, one.from, one.to, asText(one.lift), wait, journey].join(',')}\n`;
  }
}
