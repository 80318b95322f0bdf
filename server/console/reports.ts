import { may, MAY_OPERATE, type Identity } from '../../machines/protocol/identity';
import type { AuditPage, ReportName } from '../../machines/protocol/operations';
import { refuse, type Result } from '../../machines/protocol/result';
import type { Authority } from '../authority';

const DEFAULT_AUDIT_PAGE = 100;

const REPORTS: Record<ReportName, (authority: Authority, page: AuditPage) => object> = {
  audit({ audit }, { count = DEFAULT_AUDIT_PAGE, before }) {
    const entries = audit.latest(count + 1, before);
    const hasMore = entries.splice(count).length > 0;
    return { entries, next: hasMore ? entries.at(-1)?.number : null };
  },
  players({ world }) {
    const { streamInMetres, streamOutMetres, reachMetres } = world.limits;
    return { players: world.players.all(), streamInMetres, streamOutMetres, reachMetres };
  },
  profiles: ({ world }) => ({ profiles: [...world.profiles].map(([name, values]) => ({ name, values })) }),
};

export function readReport(
  authority: Authority,
  identity: Identity,
  name: ReportName,
  page: AuditPage = {},
): Result {
  if (!may(identity, MAY_OPERATE)) return refuse('forbidden', 'Only an operator may read this.');
  authority.commit();
  return { ok: true, ...REPORTS[name](authority, page) };
}
