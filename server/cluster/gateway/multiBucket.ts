import type { LiveTraffic, TrafficDemand, TrafficRequest } from '../../../machines/bank/traffic';
import { mayRun } from '../../../machines/protocol/console/commands';
import { parseLine } from '../../../machines/protocol/console/parseLine';
import type { Identity } from '../../../machines/protocol/identity';
import type { AuditPage, ConsoleOutput, ConsoleResult, ReportName } from '../../../machines/protocol/reports';
import type { Result } from '../../../machines/protocol/result';
import { listingOf } from '../../engine/console/listLifts';
import { isConfined } from '../../engine/console/runLine';
import { auditPage, checkReportReader, DEFAULT_AUDIT_PAGE } from '../../engine/sessions/reports';
import type { BankSummary } from '../../engine/world/banks/banks';
import { fetchAudit } from '../../store/redis/redisRows';
import { HOME_BUCKET } from '../leases';
import type { RoutedRequest } from '../messages';
import type { Gateway } from './forwarder';
import type { Located } from './locator';
import type { Router } from './router';

/** Sends a console line to the bucket that it concerns, or to all. The bucket parses and checks it again. */
export async function routeLine(
  { forwarder, locator, router }: Gateway,
  identity: Identity,
  line: string,
  requestFor: (bucket: number) => RoutedRequest | null,
): Promise<ConsoleResult> {
  const parsed = parseLine(line);
  const action = parsed.ok && mayRun(identity, parsed.command) ? parsed.action : undefined;
  const bucketOfPlayer = (player: string) => (): Located => ({
    ok: true,
    bucket: locator.bucketOfPlayer(player),
  });

  if (action?.kind === 'change' && !isConfined(identity)) {
    const { command, atPlayer } = action;
    const locate =
      atPlayer === undefined
        ? () => locator.locate({ ...identity, granted: true }, command)
        : bucketOfPlayer(atPlayer);
    return forwarder.deliver<ConsoleResult>(locate, requestFor, command);
  }
  if (action?.kind !== 'list' || identity.role === 'player')
    return forwarder.deliver<ConsoleResult>(bucketOfPlayer(identity.id), requestFor);
  const { bucket } = action;
  if (bucket !== undefined)
    return forwarder.deliver<ConsoleResult>(() => locator.running(bucket), requestFor);
  const all = await router.callAll<ConsoleOutput>(requestFor);
  return all.ok ? { ok: true, ...listingOf(all.answers.flatMap(({ table }) => table?.rows ?? [])) } : all;
}

/** A comparison of dispatchers shares the event loop with the lifts, so it may take far longer than a request. */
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

/** Simulated passengers run on the owner of their bank. Starting them stops those of every other bucket. */
export async function routeTraffic(
  gateway: Gateway,
  identity: Identity,
  request: TrafficRequest,
  requestFor: (bucket: number, request: TrafficRequest) => RoutedRequest | null,
): Promise<Result> {
  const { router } = gateway;
  if (!('demand' in request)) {
    const all = await router.callAll<Result & LiveTraffic>((bucket) => requestFor(bucket, request));
    if (!all.ok) return all;
    const newestFirst = all.answers.toSorted((a, b) => (b.last?.stoppedAt ?? 0) - (a.last?.stoppedAt ?? 0));
    return newestFirst.find(({ running }) => running) ?? newestFirst[0] ?? all;
  }
  const bank = await locateBank(gateway, identity, request.demand);
  if (!bank.ok) return bank;
  const answer = await router.call(bank.bucket, () => requestFor(bank.bucket, request), COMPARISON_MS);
  if (answer.ok && request.do === 'start')
    await router.callAll((bucket) => requestFor(bucket, { do: bucket === bank.bucket ? 'status' : 'stop' }));
  return answer;
}

async function readAudit(router: Router, { count = DEFAULT_AUDIT_PAGE, before }: AuditPage): Promise<Result> {
  const member = await router.membership.current();
  const entries = member && (await fetchAudit(member.redis, count + 1, before).catch(() => null));
  return entries ? { ok: true, ...auditPage(entries, count) } : router.membership.refusal();
}

/** Joins one list of every bucket's report. The rest is that of the home bucket, which answers first. */
async function readSpread(
  router: Router,
  identity: Identity,
  name: ReportName,
  list: string = name,
): Promise<Result> {
  const all = await router.callAll<Record<string, unknown[]>>(() => ({ do: 'report', identity, name }));
  if (!all.ok) return all;
  const report = { ...all.answers[0], [list]: all.answers.flatMap((answer) => answer[list]) };
  return { ok: true, ...report };
}

/** An operator's reports, for the whole service. */
export async function gatherReport(
  router: Router,
  identity: Identity,
  name: ReportName,
  page: AuditPage,
): Promise<Result> {
  const refusal = checkReportReader(identity);
  if (refusal) return refusal;
  if (name === 'audit') return readAudit(router, page);
  if (name === 'changes') return readSpread(router, identity, name, 'sets');
  if (name === 'players' || name === 'vehicles') return readSpread(router, identity, name);
  return router.call(HOME_BUCKET, () => ({ do: 'report', identity, name }));
}
