import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import * as z from 'zod/mini';
import { COMMAND_FORMS, commandSchema, routeOf, travelMs } from '../../machines/protocol/command';
import { compartmentSnapshotSchema } from '../../machines/protocol/compartmentSchemas';
import type { Identity } from '../../machines/protocol/identity';
import { liftSnapshotSchema } from '../../machines/protocol/liftSchemas';
import { auditPageSchema, reportSchemas, type ReportName } from '../../machines/protocol/reports';
import { refuse, type Result } from '../../machines/protocol/result';
import { parse } from '../engine/parse';
import type { Served } from '../engine/sessions/gateway';
import type { Listing } from '../engine/sessions/listings';
import { readerKey } from '../engine/sessions/readers';
import type { SignIn } from '../engine/sessions/signIn';
import { jsonArray, ListTurns } from './lists';
import { collectMetrics } from './metrics';
import {
  bankSchema,
  describe,
  describeApi,
  idempotencyKeySchema,
  nodesSchema,
  okSchema,
  type Operation,
} from './openApi';
import { json, NO_STORE, reply } from './replies';

interface Env {
  Bindings: HttpBindings;
  Variables: { identity: Identity; reader: string };
}

type Handle = (c: Context<Env, '/:id'>) => Response | Promise<Response>;

const pressSchema = z.strictObject({
  floor: z.int(),
  kind: z._default(z.enum(['call', 'goto']), 'call'),
  travelMs,
});

/** Reads JSON whatever the Content-Type says, so that a plain `curl -d` works. */
const readBody = <Body>(c: Context, schema: z.ZodMiniType<Body>): Promise<Result<{ value: Body }>> =>
  c.req.json<unknown>().then(
    (body) => parse(schema, body),
    () => refuse('invalid', "The body is not JSON. Send the command's fields as a JSON object."),
  );

/** Every route of the API. Each is declared once, for both the router and the OpenAPI description. */
export function apiRoutes({ service, readers, activity }: Served, signIn: SignIn): Hono<Env> {
  const api = new Hono<Env>();
  const turns = new ListTurns();

  const identify: MiddlewareHandler<Env> = async (c, next) => {
    const { headers, socket } = c.env.incoming;
    const signedIn = await signIn({ token: headers.authorization?.replace(/^Bearer +/i, ''), headers });
    if (!signedIn.ok) {
      activity.emit('signInRefused', signedIn, socket.remoteAddress);
      return reply(signedIn);
    }
    if (!z.optional(idempotencyKeySchema).safeParse(headers['idempotency-key']).success)
      return reply(refuse('invalid', 'An Idempotency-Key has 1 to 64 characters.'));
    const reader = readerKey(signedIn.identity, socket.remoteAddress);
    if (c.req.method !== 'POST' && !readers.allows(reader)) return reply(refuse('rate_limited'));
    c.set('reader', reader);
    c.set('identity', signedIn.identity);
    return next();
  };

  const maxSize = service.limits.maxMessageBytes;
  const tooLarge = refuse('invalid', `The body is over the limit of ${maxSize} bytes.`);
  const limit = bodyLimit({ maxSize, onError: () => json(tooLarge, 413, { Connection: 'close' }) });
  const limitBody: MiddlewareHandler = (c, next) => {
    // On a chunked body `bodyLimit` copies the request, and Node cannot copy the adapter's stand-in for one.
    const { url, method, headers, body } = c.req.raw;
    c.req.raw = new Request(url, { method, headers, body, duplex: 'half' } as RequestInit);
    return limit(c, next);
  };

  function route(operation: Operation, handle: Handle): void {
    const { method, path, isPublic, body } = operation;
    api.on(method, path, describe(operation));
    if (!isPublic) api.on(method, path, identify);
    if (body) api.on(method, path, limitBody);
    api.on(method, path, handle);
  }

  function get(
    path: string,
    name: string,
    summary: string,
    answer: z.ZodMiniType,
    handle: Handle,
    more: Partial<Operation> = {},
  ): void {
    route({ method: 'GET', path, name, summary, answer, ...more }, handle);
  }

  /** A POST that gives the command made from the path's `:id` and from the body, if it has a schema for one. */
  function command<Body>(
    path: string,
    name: string,
    summary: string,
    make: (id: string, body: Body) => object,
    body?: z.ZodMiniType<Body>,
  ): void {
    route({ method: 'POST', path, name, summary, body, answer: okSchema }, async (c) => {
      const given = body && (await readBody(c, body));
      if (given?.ok === false) return reply(given);
      const made = parse(commandSchema, make(c.req.param('id'), given?.value as Body));
      const id = c.req.header('Idempotency-Key');
      return reply(made.ok ? await service.ask(c.var.identity, { id, command: made.value }) : made);
    });
  }

  function list(of: Listing['of'], name: string, summary: string, item: z.ZodMiniType): void {
    get(`/api/${of}`, name, summary, z.array(item), async (c) => {
      if (!(await turns.take(c.var.reader, c.env.outgoing))) return reply(refuse('rate_limited'));
      const listed = await service.list(c.var.identity, { of });
      return listed.ok ? jsonArray(listed.items) : reply(listed);
    });
  }

  function report(name: ReportName, summary: string, query?: Operation['query']): void {
    const answer = z.extend(okSchema, reportSchemas[name].shape);
    const handle: Handle = async (c) => {
      const given = [...new URL(c.req.url).searchParams].filter(([, text]) => text !== '');
      const numbers = given.map(([key, text]) => [key, /^-?\d+$/.test(text) ? Number(text) : text]);
      const page = parse(auditPageSchema, query ? Object.fromEntries(numbers) : {});
      return reply(page.ok ? await service.report(c.var.identity, name, page.value) : page);
    };
    get(`/api/${name}`, name, `${summary}, for operators`, answer, handle, { query });
  }

  list('lifts', 'listLifts', 'The lifts that you can see', liftSnapshotSchema);
  list('banks', 'listBanks', 'The banks that you can see, with their cars and lit calls', bankSchema);
  list('compartments', 'listCompartments', 'The boxes that you can see', compartmentSnapshotSchema);
  get('/api/lifts/:id', 'getLift', 'One lift', liftSnapshotSchema, async (c) => {
    const lift = c.req.param('id');
    const listed = await service.list(c.var.identity, { of: 'lifts', lift });
    if (!listed.ok) return reply(listed);
    return listed.items[0]
      ? json(listed.items[0])
      : reply(refuse('unknown_lift', `There is no lift "${lift}".`));
  });

  // This one route gives either of two commands, so it is not a row's own.
  command(
    '/api/lifts/:id/requests',
    'requestLift',
    'Press a landing or cabin button',
    (lift, { kind, ...fields }) => ({ do: kind, lift, ...fields }),
    pressSchema,
  );
  for (const [verb, row] of COMMAND_FORMS) {
    const [{ help, names, fields }, { path, operationId }] = [row, routeOf(verb, row)];
    const body = Object.keys(fields).length > 0 ? z.strictObject(fields) : undefined;
    const make = (id: string, given: object): object => ({
      do: verb,
      ...(names && { [names]: id }),
      ...given,
    });
    command(path, operationId, help, make, body);
  }

  report('audit', 'A page of the audit log, newest first', auditPageSchema.shape);
  report('players', 'The players, with the streaming radii and reach');
  report('profiles', 'The named profiles');
  report('changes', 'The sets of changes that wait for a stop, and the last few that did');
  report('scripts', 'The names of the scripts that a lift may run');
  const listNodes = service.nodes?.bind(service);
  if (listNodes) {
    const summary = 'The nodes and the buckets that each owns, for operators';
    get('/api/nodes', 'nodes', summary, nodesSchema, async (c) => reply(await listNodes(c.var.identity)));
  }

  const metrics = collectMetrics(service, activity);
  const readMetrics: Handle = async (c) =>
    c.var.identity.role === 'player'
      ? reply(refuse('forbidden', 'A player may not read the metrics.'))
      : c.body(await metrics.metrics(), 200, { 'Content-Type': metrics.contentType, ...NO_STORE });
  get('/metrics', 'metrics', 'Prometheus metrics, for viewers and operators', z.string(), readMetrics, {
    answerType: 'text/plain',
  });

  const open = { isPublic: true };
  let description: Promise<object> | undefined;
  const readDescription: Handle = async () => json(await (description ??= describeApi(api)));
  get('/healthz', 'health', 'Whether changes can be stored', okSchema, () => reply(service.health()), open);
  get(
    '/openapi.json',
    'description',
    'This description',
    z.object({ openapi: z.string() }),
    readDescription,
    open,
  );
  return api;
}
