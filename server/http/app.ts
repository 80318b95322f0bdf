import type { IncomingMessage, RequestListener } from 'node:http';
import { getRequestListener, RequestError, type HttpBindings } from '@hono/node-server';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import { methodNotAllowed } from 'hono/method-not-allowed';
import { refuse, type Refusal } from '../../machines/protocol/result';
import { isAllowedOrigin, type OriginRules } from './origins';
import { json, reply } from './replies';
import { oneAtATime } from './slowPeers';

interface Env {
  Bindings: HttpBindings;
}

/** The path as it was sent, for a message. */
const pathOf = (c: Context<Env>): string => (c.env.incoming.url ?? '/').replace(/\?.*/, '');

/** Refuses a request from a foreign page or host name, and lets the allowed origins read the answers. */
export function guardedApp(
  rules: OriginRules,
  check: (request: IncomingMessage) => Refusal | null,
): Hono<Env> {
  const app = new Hono<Env>({ strict: false });
  const guard: MiddlewareHandler<Env> = async (c, next) => {
    const refusal = check(c.env.incoming);
    return refusal ? reply(refusal) : next();
  };
  app.use(
    // `cors` answers preflights itself, so they are checked before it. Other refusals need its headers.
    (c, next) => (c.req.method === 'OPTIONS' ? guard(c, next) : next()),
    cors({
      origin: (origin) => (isAllowedOrigin(rules, origin) ? origin : null),
      allowMethods: [],
      allowHeaders: ['Authorization', 'Content-Type', 'Idempotency-Key'],
      exposeHeaders: ['Retry-After'],
    }),
    guard,
    methodNotAllowed({
      app,
      onMethodNotAllowed(c, methods) {
        const Allow = methods.filter((method) => method !== 'HEAD').join(', ');
        return json(refuse('invalid', `${pathOf(c)} takes ${Allow}.`), 405, { Allow });
      },
    }),
  );
  app.notFound((c) => json(refuse('invalid', `There is nothing at ${pathOf(c)}.`), 404));
  return app;
}

/** Serves an app on a Node server. Every failure is answered with a refusal in JSON. */
export function requestListener(app: Hono<Env>, onError: (error: unknown) => void): RequestListener {
  function fail(error: unknown, wasAborted = false): Response {
    if (error instanceof RequestError) return reply(refuse('invalid', `${error.message}.`));
    if (!wasAborted) onError(error);
    return json(refuse('unavailable', 'The server failed to handle the request.'), 500);
  }
  app.onError((error, c) => fail(error, Boolean(c.env.incoming.errored)));
  const listener = getRequestListener(app.fetch, {
    // The global Request and Response belong to the program that we run in.
    overrideGlobalObjects: false,
    // For a request with no Host header, such as a load balancer's health check.
    hostname: 'localhost',
    errorHandler: fail,
  });
  return oneAtATime(
    (request, response) => void listener(request, response.setHeader('X-Content-Type-Options', 'nosniff')),
  );
}
