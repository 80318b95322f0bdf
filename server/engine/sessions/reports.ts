import { may, MAY_OPERATE, type Identity } from '../../../machines/protocol/identity';
import type { AuditEntry, AuditPage, ReportName } from '../../../machines/protocol/reports';
import { refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import type { Authority } from '../authority';

export const DEFAULT_AUDIT_PAGE = 100;

/** `newest` has one entry more than the page, if there is one. */
export function auditPage(newest: readonly AuditEntry[], count: number): object {
  const entries = newest.slice(0, count);
  return { entries, next: newest.length > count ? entries.at(-1)?.number : null };
}

export const checkReportReader = (identity: Identity): Refusal | null =>
  may(identity, MAY_OPERATE) ? null : refuse('forbidden', 'Only an operator may read this.');

const REPORTS: Record<ReportName, (authority: Authority, page: AuditPage) => object> = {
  audit: ({ audit }, { count = DEFAULT_AUDIT_PAGE, before }) =>
    auditPage(audit.latest(count + 1, before), count),
  players({ world }) {
    const { streamInMetres, streamOutMetres, reachMetres } = world.limits;
    return { players: world.players.all(), streamInMetres, streamOutMetres, reachMetres };
  },
  profiles: ({ world }) => ({ profiles: [...world.profiles].map(([name, values]) => ({ name, values })) }),
  changes: ({ world }) => ({ name: world.name, sets: world.changeSets.reports }),
  scripts: ({ world }) => ({ scripts: world.scripts.names }),
  vehicles: ({ world }) => ({
    vehicles: [...world.compartments.values()].flatMap(({ info: { id }, vehicleSpeed: speed }) =>
      speed === 0 ? [] : { id, speed },
    ),
  }),
};

export function readReport(
  authority: Authority,
  identity: Identity,
  name: ReportName,
  page: AuditPage = {},
): Result {
  const refusal = checkReportReader(identity);
  if (refusal) return refusal;
  authority.commit();
  return { ok: true, ...REPORTS[name](authority, page) };
}
