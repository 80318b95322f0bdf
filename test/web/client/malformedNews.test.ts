import { expect, test } from 'vitest';
import { VirtualClock } from '../../support/virtualClock';
import { LinkedClient } from '../../../web/client/linkedClient';
import { oneLift } from '../../support/world';

const { info, status } = oneLift().world.lifts.get('A');

test.each([
  ['an unknown state', { state: 'flying' }],
  ['a floor that is text', { floor: '1' }],
])('a plain sync with %s closes the client, and is not shown', async (_, fault) => {
  let server;
  const client = new LinkedClient({
    clock: new VirtualClock(0),
    requestPrefix: '',
    openLink: (listener) => ((server = listener), { send() {}, close() {} }),
  });
  server.message('sync', { now: 0, full: true, lifts: [{ id: 'A', info, status }] });
  server.message('sync', { now: 1, lifts: [{ id: 'A', status: { ...status, revision: 2, ...fault } }] });
  expect([client.connection, client.lifts.get('A').revision]).toEqual(['closed', 1]);
  await expect(client.ready).rejects.toThrow('malformed "sync" message');
});
