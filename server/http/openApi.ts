import * as z from 'zod/mini';
import { REFUSALS, type Reason } from '../../machines/protocol/result';
import { version } from '../../package.json';
import { STATUS } from './replies';
import { idempotencyKeySchema, type Route } from './route';
import { bankSchema, compartmentSchema, liftSchema, refusalSchema } from './answerSchemas';

const COMPONENTS = {
  Lift: liftSchema,
  Bank: bankSchema,
  Compartment: compartmentSchema,
  Refusal: refusalSchema,
};

// As input, an object allows further keys, which leaves later versions free to add fields.
const written = (schema: z.ZodMiniType): object => ({
  ...z.toJSONSchema(schema, { io: 'input' }),
  $schema: undefined,
});

function schemaOf(schema: z.ZodMiniType): object {
  const [name] = Object.entries(COMPONENTS).find(([, known]) => known === schema) ?? [];
  if (name) return { $ref: `#/components/schemas/${name}` };
  return schema instanceof z.ZodMiniArray
    ? { type: 'array', items: schemaOf(schema.def.element as z.ZodMiniType) }
    : written(schema);
}

const contentOf = (schema: z.ZodMiniType, type = 'application/json'): object => ({
  [type]: { schema: schemaOf(schema) },
});

const RETRY_AFTER = { 'Retry-After': { description: 'Seconds to wait.', schema: { type: 'integer' } } };

function reasonsOf({ method, path, isPublic }: Route): Reason[] {
  if (method === 'POST') return Object.keys(REFUSALS) as Reason[];
  if (isPublic) return ['forbidden', 'unavailable'];
  return [
    'invalid',
    'unauthorized',
    'forbidden',
    'unavailable',
    ...(path.includes(':id') ? (['unknown_lift'] as const) : []),
  ];
}

function responsesOf(route: Route): object {
  const reasons = reasonsOf(route);
  const refused = (description: string): object => ({ description, content: contentOf(refusalSchema) });
  const refusals = reasons.map((reason): [number, object] => [
    STATUS[reason],
    {
      ...refused(`Refused: ${reasons.filter((other) => STATUS[other] === STATUS[reason]).join(', ')}.`),
      ...(reason === 'rate_limited' && { headers: RETRY_AFTER }),
    },
  ]);
  return {
    200: { description: 'Done.', content: contentOf(route.answer, route.answerType) },
    ...Object.fromEntries(refusals),
    ...(route.method === 'POST' && { 413: refused('The body is over the limit.') }),
  };
}

function parametersOf({ method, path, query }: Route): object[] {
  const id = { name: 'id', in: 'path', required: true, schema: { type: 'string' } };
  const key = {
    name: 'Idempotency-Key',
    in: 'header',
    description: 'Sent again within a minute, the request applies once and gets its first answer.',
    schema: written(idempotencyKeySchema),
  };
  return [
    ...(path.includes(':id') ? [id] : []),
    ...(method === 'POST' ? [key] : []),
    ...Object.entries(query ?? {}).map(([name, schema]) => ({ name, in: 'query', schema: written(schema) })),
  ];
}

export function describeRoutes(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    (paths[route.path.replace(':id', '{id}')] ??= {})[route.method.toLowerCase()] = {
      operationId: route.name,
      summary: route.summary,
      security: route.isPublic ? [] : [{ token: [] }],
      parameters: parametersOf(route),
      requestBody: route.body && { required: true, content: contentOf(route.body) },
      responses: responsesOf(route),
    };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Hoistway', version, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: '/' }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(
        Object.entries(COMPONENTS).map(([name, schema]) => [name, written(schema)]),
      ),
    },
  };
}
