import type { Identity } from '../../../machines/protocol/identity';
import type { AuditPage, Report, ReportName } from '../../../machines/protocol/reports';
import type { Result } from '../../../machines/protocol/result';
import { auditPage, checkReportReader, DEFAULT_AUDIT_PAGE } from '../../engine/sessions/reports';
import { fetchAudit } from '../../store/redis/redisRows';
import { HOME_BUCKET } from '../leases';
import { REDIS_AWAY, type Router } from './router';

async function readAudit(router: Router, { count = DEFAULT_AUDIT_PAGE, before }: AuditPage): Promise<Result> {
  const member = await router.membership.current();
  const entries = member && (await fetchAudit(member.redis, count + 1, before).catch(() => null));
  return entries ? { ok: true, ...auditPage(entries, count) } : REDIS_AWAY;
}

async function readPlayers(router: Router, identity: Identity): Promise<Result> {
  const all = await router.callAll<Report<'players'>>(() => ({ do: 'report', identity, name: 'players' }));
  if (!all.ok) return all;
  const report = { ...all.answers[0], players: all.answers.flatMap(({ players }) => players) };
  return { ok: true, ...report };
}

/** An operator's reports, for the whole service. */
export async function gatherReport(
  router: Router,
  identity: Identity,
  name: ReportName,
  page: AuditPage,
): Promise<Result> {
  const barred = checkReportReader(identity);
  if (barred) return barred;
  if (name === 'audit') return readAudit(router, page);
  if (name === 'players') return readPlayers(router, identity);
  return router.call(HOME_BUCKET, () => ({ do: 'report', identity, name }));
}
