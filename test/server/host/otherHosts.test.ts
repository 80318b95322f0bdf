import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Server } from 'socket.io';
import { Server as Server45 } from 'socket.io4.5';
import { Server as Server46 } from 'socket.io4.6';
import { io as dial } from 'socket.io-client';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { createServer } from '../../../server';
import { codeIn } from '../../support/codeBlocks';
import { startServer, TOKEN } from '../../support/server';

async function joinHost(makeIo) {
  const http = createHttpServer();
  const io = makeIo(http);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void io.close());
  const joined = await startServer({ io, port: undefined });
  return { ...joined, io, origin: new URL(joined.server.url).origin };
}

test.each([
  ['4.6', Server46, []],
  ['4.5', Server45, [expect.stringContaining('needs Socket.IO 4.6 or later')]],
])('a host on Socket.IO %s is served, and warned if that is too old', async (_, Version, warnings) => {
  const { server, join, plainSocket } = await joinHost((http) => new Version(http));
  expect(server.warnings).toEqual(warnings);
  await expect(join('wrong')).rejects.toMatchObject({ reason: 'unauthorized' });
  expect(await (await join(TOKEN)).request('A', 1)).toEqual({ ok: true });
  const { socket } = await plainSocket(undefined, { transports: ['polling'] });
  await server.close();
  await expect.poll(() => socket.connected).toBe(false);
});

test('Socket.IO 2, which keeps its sockets in a plain object, is refused by name', async () => {
  await expect(createServer({ io: { of: () => ({ sockets: {} }) } })).rejects.toThrow('version 2 or older');
});

test.each([
  ['pattern', /^\/[\w-]+$/],
  ['function', (_name, _auth, decide) => decide(null, true)],
])('dynamic namespaces by a %s neither delete ours nor get its sockets', async (_, matcher) => {
  const greeted = [];
  const { server, io, origin, plainSocket } = await joinHost((http) => {
    const made = new Server(http, { cleanupEmptyChildNamespaces: true });
    made.of(matcher).on('connection', ({ nsp }) => greeted.push(nsp.name));
    return made;
  });
  for (let visit = 0; visit < 3; visit++) {
    (await plainSocket()).socket.close();
    await expect.poll(() => io.engine.clientsCount).toBe(0);
  }
  await expect(createServer({ io, namespace: 'hoistway' })).rejects.toThrow('already serves /hoistway');
  const { socket } = await plainSocket();
  await server.close();
  await expect.poll(() => socket.connected).toBe(false);

  const gamer = dial(`${origin}/room-1`, { forceNew: true });
  onTestFinished(() => void gamer.close());
  await expect.poll(() => greeted).toEqual(['/room-1']);
  const again = await startServer({ io, port: undefined });
  expect(await (await again.join(TOKEN)).request('A', 1)).toEqual({ ok: true });
});

test.each(['ws', 'Colyseus'])("the manual's lines let Socket.IO share a port with %s", async (kind) => {
  const [shared, ...parts] = codeIn('docs/embedding.md', 'isForGame').split('// With ');
  const lines = `${shared}// ${parts.find((part) => part.startsWith(kind))}return io;`;
  const transport = new WebSocketTransport({ noServer: true, pingInterval: 0 });
  const wss = kind === 'ws' ? new WebSocketServer({ noServer: true }) : transport.wss;
  const paths = [];
  wss.on('connection', (_, request) => paths.push(request.url));
  const run = new Function('Server', 'http', 'wss', 'transport', lines);
  const { origin, plainSocket } = await joinHost((http) => run(Server, http, wss, transport));
  expect((await plainSocket()).socket.connected).toBe(true);
  const game = new WebSocket(`${origin}/game`);
  await once(game, 'open');
  game.terminate();
  expect(paths).toEqual(['/game']);
});
