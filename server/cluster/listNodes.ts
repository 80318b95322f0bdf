import type { Identity } from '../../machines/protocol/identity';
import type { Result } from '../../machines/protocol/result';
import type { NodeList } from '../engine/service';
import { checkReportReader } from '../engine/sessions/reports';
import type { Membership } from './membership';

/** The nodes and the buckets that each owns, for operators. */
export async function listNodes(membership: Membership, identity: Identity): Promise<Result<NodeList>> {
  const refusal = checkReportReader(identity);
  if (refusal) return refusal;
  const member = await membership.current();
  if (!member) return membership.refusal();
  const { nodes, owners } = member.roster;
  const bucketsOf = (node: string | undefined): number[] =>
    [...owners].filter(([, fence]) => fence?.node === node).map(([bucket]) => bucket);
  const listed = [...nodes].map(([id, { url }]) => ({ id, url, buckets: bucketsOf(id) }));
  return { ok: true, self: member.id, nodes: listed, unowned: bucketsOf(undefined) };
}
