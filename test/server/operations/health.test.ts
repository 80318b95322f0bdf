import { createNanoEvents } from 'nanoevents';
import { expect, test } from 'vitest';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { Backend } from '../../../server/engine/sessions/backend';
import { localService } from '../../../server/engine/localService';
import { apiRoutes } from '../../../server/http/routes';
import { VirtualClock } from '../../support/virtualClock';
import { startAuthority } from '../../../server/engine/startAuthority';
import { TOWER } from '../../support/server';

test('the health check fails with the store, and recovers with it though no request comes', async () => {
  let isFull = false;
  const write = () => {
    if (isFull) throw new Error('The disk is full.');
  };
  const storage = { store: { load: () => null, write, close() {} }, defer: queueMicrotask };
  const authority = startAuthority(resolveBuilding(TOWER).building, new VirtualClock(0), {}, storage);
  const api = apiRoutes({
    service: localService(new Backend(authority, null)),
    activity: createNanoEvents(),
  });
  const status = async () => (await api.request('/healthz')).status;
  expect(await status()).toBe(200);
  isFull = true;
  await authority.ask({ id: 'o', role: 'operator' }, { command: { do: 'goto', lift: 'A', floor: 2 } });
  expect(await status()).toBe(503);
  isFull = false;
  expect(await status()).toBe(200);
});
