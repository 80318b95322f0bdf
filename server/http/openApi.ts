import type { Env, Hono, MiddlewareHandler } from 'hono';
import {
  describeRoute,
  generateSpecs,
  resolver,
  type DescribeRouteOptions,
  type ResponsesWithResolver,
} from 'hono-openapi';
import * as z from 'zod/mini';
import { compartmentSnapshotSchema } from '../../machines/protocol/compartmentSchemas';
import { numbers } from '../../machines/protocol/fields';
import { liftSnapshotSchema, liftStatusSchema } from '../../machines/protocol/liftSchemas';
import { REFUSALS, type Reason } from '../../machines/protocol/result';
import { reasonSchema } from '../../machines/protocol/resultSchema';
import { version } from '../../package.json';
import type { NodeList } from '../engine/service';
import type { BankSummary } from '../engine/world/banks/banks';
import { STATUS } from './replies';

export const idempotencyKeySchema = z.string().check(z.minLength(1), z.maxLength(64));

export const okSchema = z.object({ ok: z.literal(true) });
const refusalSchema = z.object({ ok: z.literal(false), reason: reasonSchema, message: z.string() });

export const bankSchema: z.ZodMiniType<BankSummary> = z.object({
  id: z.string(),
  bucket: z.number(),
  cars: z.array(z.string()),
  calls: z.array(
    z.object({ ...numbers('floor', 'since'), direction: liftStatusSchema.shape.direction, car: z.string() }),
  ),
});

const buckets = z.array(z.int());
export const nodesSchema: z.ZodMiniType<NodeList> = z.extend(okSchema, {
  self: z.string(),
  nodes: z.array(z.object({ id: z.string(), url: z.string(), buckets })),
  unowned: buckets,
});

/** What the OpenAPI description says of one route. */
export interface Operation {
  readonly method: 'GET' | 'POST';
  readonly path: string;
  readonly name: string;
  readonly summary: string;
  /** Needs no token. */
  readonly isPublic?: boolean;
  readonly query?: Readonly<Record<string, z.ZodMiniType>>;
  readonly body?: z.ZodMiniType | undefined;
  readonly answer: z.ZodMiniType;
  readonly answerType?: string;
}

/** The named schemas. Zod's global registry would share these names with the program that we run in. */
const metadata = z
  .registry<{ id: string }>()
  .add(liftSnapshotSchema, { id: 'Lift' })
  .add(bankSchema, { id: 'Bank' })
  .add(compartmentSnapshotSchema, { id: 'Compartment' })
  .add(refusalSchema, { id: 'Refusal' });

// As input, an object allows further keys, which leaves later versions free to add fields.
const described = (schema: z.ZodMiniType): { schema: ReturnType<typeof resolver> } => ({
  schema: resolver(schema, { options: { io: 'input', metadata } }),
});

function reasonsOf({ method, path, isPublic }: Operation): Reason[] {
  if (method === 'POST') return Object.keys(REFUSALS) as Reason[];
  if (isPublic) return ['forbidden', 'unavailable'];
  const reasons: Reason[] = ['invalid', 'unauthorized', 'forbidden', 'rate_limited', 'unavailable'];
  return path.includes(':id') ? [...reasons, 'unknown_lift'] : reasons;
}

function responsesOf(operation: Operation): ResponsesWithResolver {
  const { method, answer, answerType = 'application/json' } = operation;
  const reasons = reasonsOf(operation);
  const content = { 'application/json': described(refusalSchema) };
  const responses: ResponsesWithResolver = {
    200: { description: 'Done.', content: { [answerType]: described(answer) } },
    ...(method === 'POST' && { 413: { description: 'The body is over the limit.', content } }),
  };
  for (const reason of reasons) {
    responses[STATUS[reason]] = {
      description: `Refused: ${reasons.filter((other) => STATUS[other] === STATUS[reason]).join(', ')}.`,
      content,
      ...(reason === 'rate_limited' && {
        headers: { 'Retry-After': { description: 'Seconds to wait.', schema: { type: 'integer' } } },
      }),
    };
  }
  return responses;
}

function parametersOf({ method, path, query = {} }: Operation): DescribeRouteOptions['parameters'] {
  // hono-openapi does not resolve the schema of a parameter.
  const parameter = (
    name: string,
    place: string,
    schema: z.ZodMiniType,
  ): { name: string; in: string; schema: object } => ({
    name,
    in: place,
    schema: { ...z.toJSONSchema(schema), $schema: undefined },
  });
  const description = 'Sent again within a minute, the request applies once and gets its first answer.';
  return [
    ...(path.includes(':id') ? [{ ...parameter('id', 'path', z.string()), required: true }] : []),
    ...(method === 'POST'
      ? [{ ...parameter('Idempotency-Key', 'header', idempotencyKeySchema), description }]
      : []),
    ...Object.entries(query).map(([name, schema]) => parameter(name, 'query', schema)),
  ];
}

/** The middleware that puts its route into the description. */
export function describe(operation: Operation): MiddlewareHandler {
  const { name, summary, isPublic, body } = operation;
  return describeRoute({
    operationId: name,
    summary,
    security: isPublic ? [] : [{ token: [] }],
    parameters: parametersOf(operation),
    ...(body && { requestBody: { required: true, content: { 'application/json': described(body) } } }),
    responses: responsesOf(operation),
  });
}

export const describeApi = <E extends Env>(api: Hono<E>): Promise<object> =>
  generateSpecs(api, {
    // Otherwise /openapi.json is taken for a file, and left out.
    excludeStaticFile: false,
    documentation: {
      info: {
        title: 'Hoistway',
        description: 'The HTTP routes of a lift server.',
        version,
        license: { name: 'MIT', identifier: 'MIT' },
      },
      servers: [{ url: '/' }],
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
  });
