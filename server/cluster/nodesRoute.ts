import * as z from 'zod/mini';
import { checkReportReader } from '../engine/sessions/reports';
import { replyWith } from '../http/replies';
import type { Route } from '../http/route';
import { okSchema } from '../http/answerSchemas';
import { REDIS_AWAY } from './gateway/router';
import type { Membership } from './membership';

const buckets = z.array(z.int());

export const nodesRoute = (membership: Membership): Route => ({
  name: 'nodes',
  method: 'GET',
  path: '/api/nodes',
  summary: 'The nodes and the buckets that each owns, for operators',
  answer: z.object({
    ...okSchema.shape,
    self: z.string(),
    nodes: z.array(z.object({ id: z.string(), url: z.string(), buckets })),
    unowned: buckets,
  }),
  async handle({ identity }) {
    const barred = checkReportReader(identity);
    if (barred) return replyWith(barred);
    const member = await membership.current();
    if (!member) return replyWith(REDIS_AWAY);
    const { nodes, owners } = member.roster;
    const bucketsOf = (node: string | undefined): number[] =>
      [...owners].filter(([, fence]) => fence?.node === node).map(([bucket]) => bucket);
    const listed = [...nodes].map(([id, { url }]) => ({ id, url, buckets: bucketsOf(id) }));
    return { status: 200, body: { ok: true, self: member.id, nodes: listed, unowned: bucketsOf(undefined) } };
  },
});
