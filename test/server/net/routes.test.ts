import { expect, test } from 'vitest';
import { startServer } from '../../support/server';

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
