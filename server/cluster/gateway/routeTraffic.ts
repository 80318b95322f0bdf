import type { LiveTraffic, TrafficDemand, TrafficRequest } from '../../../machines/bank/traffic';
import type { Identity } from '../../../machines/protocol/identity';
import type { Result } from '../../../machines/protocol/result';
import type { BankSummary } from '../../engine/world/banks/banks';
import { HOME_BUCKET } from '../leases';
import type { Errand } from '../letters';
import type { Gateway } from './gateway';
import type { Located } from './locator';

/** A comparison takes turns with the lifts, so it may take far longer than any request. */
const COMPARISON_MS = 120_000;

async function locateBank(
  { router, locator }: Gateway,
  identity: Identity,
  demand: TrafficDemand,
): Promise<Located> {
  if (demand.bucket !== undefined) return locator.running(demand.bucket);
  const all = await router.callAll<{ items: BankSummary[] }>(() => ({
    do: 'list',
    identity,
    listing: { of: 'banks' },
  }));
  if (!all.ok) return all;
  const banks = all.answers.flatMap(({ items }) => items);
  return {
    ok: true,
    bucket: (banks.find(({ id }) => id === demand.bank) ?? banks[0])?.bucket ?? HOME_BUCKET,
  };
}

/** Simulated passengers run at their bank's owner, and one crowd at a time in the whole service. */
export async function routeTraffic(
  gateway: Gateway,
  identity: Identity,
  request: TrafficRequest,
  errand: (bucket: number, request: TrafficRequest) => Errand | null,
): Promise<Result> {
  const { router } = gateway;
  if (!('demand' in request)) {
    const all = await router.callAll<Result & LiveTraffic>((bucket) => errand(bucket, request));
    if (!all.ok) return all;
    const { answers } = all;
    return answers.find(({ running }) => running) ?? answers.find(({ ended }) => ended) ?? answers[0] ?? all;
  }
  const bank = await locateBank(gateway, identity, request.demand);
  if (!bank.ok) return bank;
  const answer = await router.call(bank.bucket, () => errand(bank.bucket, request), COMPARISON_MS);
  if (answer.ok && request.do === 'start')
    await router.callAll((bucket) => errand(bucket, { do: bucket === bank.bucket ? 'status' : 'stop' }));
  return answer;
}
