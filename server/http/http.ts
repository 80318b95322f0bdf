import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { refuse } from '../../machines/protocol/result';
import type { Activity } from '../engine/logs';
import { dashboardFiles } from './dashboard';
import { checkOrigin, isAllowedOrigin, type OriginRules } from './origins';
import { readJson, replyWith, sendReply, type Reply } from './replies';
import { idempotencyKeySchema, type Route } from './route';
import { sampleFiles } from './samples';
import type { SignIn } from '../engine/sessions/signIn';

export interface HttpSettings extends OriginRules {
  readonly routes: readonly Route[];
  readonly samples: ReadonlyMap<string, string>;
  readonly signIn: SignIn;
  readonly maxBodyBytes: number;
  readonly activity: Activity;
  readonly onError: (error: unknown) => void;
}

const notFound = (path: string): Reply => ({
  status: 404,
  body: refuse('invalid', `There is nothing at ${path}.`),
});

function matchPath(route: Route, path: string): RegExpExecArray | null {
  return new RegExp(`^${route.path.replace('.', '\\.').replace(':id', '([^/]+)')}/?$`).exec(path);
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

async function callApi(settings: HttpSettings, request: IncomingMessage, path: string): Promise<Reply> {
  const candidates = settings.routes.filter((route) => matchPath(route, path));
  if (candidates.length === 0) return notFound(path);
  const route = candidates.find(
    ({ method }) => method === (request.method === 'HEAD' ? 'GET' : request.method),
  );
  if (!route) {
    const allowed = candidates.map(({ method }) => method).join(', ');
    return { status: 405, body: refuse('invalid', `${path} takes ${allowed}.`), headers: { Allow: allowed } };
  }
  if (route.isPublic) return route.handle();
  const { headers, url = '' } = request;
  const signedIn = await settings.signIn({
    token: headers.authorization?.replace(/^Bearer +/i, ''),
    headers,
  });
  if (!signedIn.ok) {
    settings.activity.emit('signInRefused', signedIn, request.socket.remoteAddress);
    return replyWith(signedIn);
  }
  const key = idempotencyKeySchema.safeParse(headers['idempotency-key']);
  if (!key.success && 'idempotency-key' in headers)
    return replyWith(refuse('invalid', 'An Idempotency-Key has 1 to 64 characters.'));
  const body = route.body ? await readJson(request, settings.maxBodyBytes) : { value: undefined };
  if ('status' in body) return body;
  return route.handle({
    identity: signedIn.identity,
    id: decode(matchPath(route, path)?.[1] ?? ''),
    query: new URLSearchParams(url.slice(path.length)),
    body: body.value,
    idempotencyKey: key.data,
  });
}

function shareWithOrigin(rules: OriginRules, { headers }: IncomingMessage, response: ServerResponse): void {
  response.setHeader('Vary', 'Origin');
  if (headers.origin === undefined || !isAllowedOrigin(rules, headers.origin)) return;
  response.setHeader('Access-Control-Allow-Origin', headers.origin);
  response.setHeader('Access-Control-Allow-Headers', 'Authorization, Content-Type, Idempotency-Key');
  response.setHeader('Access-Control-Expose-Headers', 'Retry-After');
}

export function httpListener(settings: HttpSettings): RequestListener {
  const serveDashboard = dashboardFiles();
  const serveSamples = sampleFiles(settings.samples);
  return (request, response) => {
    const [path = '/'] = (request.url ?? '/').split('?');
    const reply = (answer: Reply): void => sendReply(response, answer);
    const foreign = checkOrigin(settings, request.headers);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    shareWithOrigin(settings, request, response);
    if (foreign) {
      settings.activity.emit('signInRefused', foreign, request.socket.remoteAddress);
      reply(replyWith(foreign));
    } else if (request.method === 'OPTIONS') response.writeHead(204).end();
    else if (!path.startsWith('/api/') && !settings.routes.some((route) => matchPath(route, path)))
      serveSamples(request, response, () => serveDashboard(request, response, () => reply(notFound(path))));
    else {
      callApi(settings, request, path).then(reply, (error: unknown) => {
        if (!request.errored) settings.onError(error);
        reply({ status: 500, body: refuse('unavailable', 'The server failed to handle the request.') });
      });
    }
  };
}
