import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { Server } from 'socket.io';
import { io as connectToGame } from 'socket.io-client';
import { expect, onTestFinished, test } from 'vitest';
import { createServer } from '../../../server';
import { connect } from '../../../web/client';
import { runExample } from '../../support/example';
import { TOKEN, TOWER } from '../../support/server';

test("joining and leaving a game's Socket.IO server leaves the game undisturbed", async () => {
  const http = createHttpServer((_, response) => response.end('game'));
  const io = new Server(http);
  io.on('connection', (socket) => socket.on('request', (text, answer) => answer(`game heard ${text}`)));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const gameUrl = `http://127.0.0.1:${http.address().port}`;
  const gamer = connectToGame(gameUrl, { reconnection: false });
  onTestFinished(() => (gamer.close(), io.close()));

  for (const round of ['first', 'second']) {
    const lifts = await createServer({ io, building: TOWER, token: TOKEN });
    expect(lifts.url).toBe(`${gameUrl}/hoistway`);
    await expect(createServer({ io })).rejects.toThrow('already serves /hoistway');
    await expect(connect(lifts.url)).rejects.toMatchObject({ reason: 'unauthorized' });
    const client = await connect(lifts.url, { token: TOKEN });
    expect(await client.request('A', 1)).toEqual({ ok: true });
    client.close();

    // This socket shares the gamer's connection, which must outlive the violation.
    const rogue = gamer.io.socket('/hoistway', { auth: { token: TOKEN } }).connect();
    expect((await rogue.emitWithAck('request', 'nonsense')).reason).toBe('invalid');
    await lifts.close();
    expect(await gamer.emitWithAck('request', round)).toBe(`game heard ${round}`);
    await expect.poll(() => rogue.connected).toBe(false);
  }
  expect(await (await fetch(`${gameUrl}/healthz`)).text()).toBe('game');
});

test("the manual's game gets its lift, and a player calls it", async () => {
  expect(await runExample('addLiftsToAGame.mjs')).toContain('The lift came to floor 1.');
});
