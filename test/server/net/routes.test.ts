import { expect, test } from 'vitest';
import { startServer, TOKEN } from '../../support/server';

test('a request through the routes moves the lift that they show', async () => {
  const { api, clock } = await startServer();
  const answer = await api('/api/lifts/A/requests', { body: { floor: 4, kind: 'goto', travelMs: 12000 } });
  expect(answer).toMatchObject({ status: 200, body: { ok: true } });
  clock.advance(2000);
  const { body: lift } = await api('/api/lifts/A');
  expect(lift).toMatchObject({
    id: 'A',
    phase: 'moving',
    targetFloor: 4,
    travelMs: 12000,
    remainingMs: 10000,
    floorCount: 10,
  });
  expect((await api('/api/lifts')).body).toEqual([lift]);
});

test.each([
  ['A', { floor: 99, kind: 'call' }, 422, 'unknown_floor', 'floor'],
  ['Z', { floor: 1, kind: 'call' }, 404, 'unknown_lift', '"Z"'],
  ['A', { floor: 'one', kind: 'call' }, 400, 'invalid', 'floor'],
  ['A', { floor: 1, kind: 'teleport' }, 400, 'invalid', 'kind'],
  ['A', { floor: 1, travelMs: 5 }, 400, 'invalid', 'travelMs'],
  ['A', '{"floor": 1', 400, 'invalid', 'not JSON'],
  ['A', '', 400, 'invalid', 'fields as a JSON object'],
  ['A', 'x'.repeat(20_000), 413, 'invalid', 'limit'],
])('bad request %# gets a fitting status and names its cause', async (id, body, status, reason, cause) => {
  const { api } = await startServer();
  expect(await api(`/api/lifts/${id}/requests`, { body })).toMatchObject({
    status,
    body: { ok: false, reason, message: expect.stringContaining(cause) },
  });
});

test.each(['__proto__', '<b>é/x y', '100%'])('the id %s is just text in a path', async (id) => {
  const { api } = await startServer({ building: { lifts: [{ id, floors: { count: 2, spacing: 3 } }] } });
  expect((await api(`/api/lifts/${encodeURIComponent(id)}`)).body.id).toBe(id);
});

test('the health check needs no token, and other paths and methods say what is wrong', async () => {
  const { api } = await startServer({ authenticate: () => null });
  expect((await api('/healthz', { token: null })).status).toBe(200);
  expect((await api('/api/nothing')).status).toBe(404);
  expect((await api('/api/lifts', { method: 'DELETE' })).headers.get('allow')).toBe('GET');
});

test.each([
  ['{"floor": 2}', 200],
  ['x'.repeat(20_000), 413],
])('chunked body %# is held to the same limit', async (text, status) => {
  const { server } = await startServer();
  const response = await fetch(`${server.url}/api/lifts/A/requests`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${TOKEN}` },
    body: new Blob([text]).stream(),
    duplex: 'half',
  });
  expect(response.status).toBe(status);
});

test('only an allowed origin passes a preflight, and it can read a refusal', async () => {
  const Origin = 'http://game.example';
  const { server, api } = await startServer({ allowedOrigins: [Origin] });
  const preflight = (headers) => fetch(`${server.url}/api/lifts/A/requests`, { method: 'OPTIONS', headers });
  const allowed = await preflight({ Origin });
  expect([allowed.status, allowed.headers.get('access-control-allow-origin')]).toEqual([204, Origin]);
  expect(allowed.headers.get('access-control-allow-headers')).toMatch(/Authorization.*Idempotency-Key/);
  expect((await preflight({ Origin: 'http://other.example' })).status).toBe(403);
  const { status, headers } = await api('/api/lifts', { token: 'wrong', headers: { Origin } });
  expect([status, Object.fromEntries(headers)]).toMatchObject([
    401,
    {
      'access-control-allow-origin': Origin,
      'access-control-expose-headers': 'Retry-After',
      'cache-control': 'no-store',
      'www-authenticate': 'Bearer',
      'x-content-type-options': 'nosniff',
      vary: 'Origin',
    },
  ]);
});

test('the dashboard is revalidated by its ETag', async () => {
  const { server } = await startServer();
  const { headers } = await fetch(server.url);
  expect(headers.get('cache-control')).toBe('no-cache');
  expect((await fetch(server.url, { headers: { 'If-None-Match': headers.get('etag') } })).status).toBe(304);
});

test("the program's global Request and Response are left alone", async () => {
  const { server } = await startServer();
  const response = await fetch(`${server.url}/healthz`);
  expect(response.constructor).toBe(Response);
  expect(Object.getPrototypeOf(Request.prototype)).toBe(Object.prototype);
});

test('the description gives each parameter its schema', async () => {
  const { api } = await startServer();
  const { paths } = (await api('/openapi.json')).body;
  expect(paths['/api/lifts/{id}/requests'].post.parameters).toMatchObject([
    { name: 'id', in: 'path', required: true, schema: { type: 'string' } },
    { name: 'Idempotency-Key', in: 'header', schema: { type: 'string', maxLength: 64 } },
  ]);
  expect(paths['/api/audit'].get.parameters[0]).toMatchObject({ name: 'count', schema: { minimum: 1 } });
});

test("the commands' routes keep their operation ids and bodies", async () => {
  const { api } = await startServer();
  const posts = Object.entries((await api('/openapi.json')).body.paths).flatMap(([path, { post }]) => {
    const body = post?.requestBody?.content['application/json'].schema.properties;
    return post ? [[path, post.operationId, body && Object.keys(body)]] : [];
  });
  expect(posts).toEqual(
    expect.arrayContaining([
      ['/api/lifts/{id}/requests', 'requestLift', ['floor', 'kind', 'travelMs']],
      ['/api/banks/{id}/calls', 'callBank', ['floor', 'direction', 'bucket']],
      ['/api/compartments/{id}/toggle', 'toggleCompartment', undefined],
    ]),
  );
});
