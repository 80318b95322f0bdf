import type { Registry } from 'prom-client';
import * as z from 'zod/mini';
import { auditPageSchema, reportSchemas, type ReportName } from '../../machines/protocol/reports';
import { refuse } from '../../machines/protocol/result';
import { replyWith } from './replies';
import type { Route } from './route';
import { apiRoutes } from './routes';
import { parse } from '../engine/parse';
import type { Service } from '../engine/service';
import { okSchema } from './answerSchemas';
import { describeRoutes } from './openApi';

function nodesRoutes(service: Service): Route[] {
  const listNodes = service.nodes?.bind(service);
  if (!listNodes) return [];
  const buckets = z.array(z.int());
  return [
    {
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
      handle: async ({ identity }) => replyWith(await listNodes(identity)),
    },
  ];
}

/** The lifts' routes, and those for running the server. */
export function allRoutes(service: Service, metrics: Registry): Route[] {
  const report = (name: ReportName, summary: string): Route => ({
    name,
    method: 'GET',
    path: `/api/${name}`,
    summary: `${summary}, for operators`,
    answer: z.object({ ...okSchema.shape, ...reportSchemas[name].shape }),
    async handle({ identity, query }) {
      const numbers = [...query].map(([key, text]) => [key, /^-?\d+$/.test(text) ? Number(text) : text]);
      const page = parse(auditPageSchema, name === 'audit' ? Object.fromEntries(numbers) : {});
      return replyWith(page.ok ? await service.report(identity, name, page.value) : page);
    },
  });

  let description: object | undefined;
  const routes: Route[] = [
    ...apiRoutes(service),
    ...nodesRoutes(service),
    { ...report('audit', 'A page of the audit log, newest first'), query: auditPageSchema.shape },
    report('players', 'The players, with the streaming radii and reach'),
    report('profiles', 'The named profiles'),
    {
      name: 'metrics',
      method: 'GET',
      path: '/metrics',
      summary: 'Prometheus metrics, for viewers and operators',
      answer: z.string(),
      answerType: 'text/plain',
      async handle({ identity }) {
        if (identity.role === 'player')
          return replyWith(refuse('forbidden', 'A player may not read the metrics.'));
        return {
          status: 200,
          body: await metrics.metrics(),
          headers: { 'Content-Type': metrics.contentType },
        };
      },
    },
    {
      name: 'health',
      method: 'GET',
      path: '/healthz',
      summary: 'Whether changes can be stored',
      isPublic: true,
      answer: okSchema,
      handle: () => replyWith(service.health()),
    },
    {
      name: 'description',
      method: 'GET',
      path: '/openapi.json',
      summary: 'This description',
      isPublic: true,
      answer: z.object({ openapi: z.string() }),
      handle: () => ({ status: 200, body: (description ??= describeRoutes(routes)) }),
    },
  ];
  return routes;
}
