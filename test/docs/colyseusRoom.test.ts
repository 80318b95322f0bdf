import { matchMaker, Server } from '@colyseus/core';
import { Client } from '@colyseus/sdk';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { connectLifts } from '../../docs/examples/colyseusRoom/page.mjs';
import { LiftRoom } from '../../docs/examples/colyseusRoom/room.mjs';

let server, transport, colyseus;
beforeAll(async () => {
  transport = new WebSocketTransport();
  server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define('game', LiftRoom);
  await server.listen(0, '127.0.0.1');
  colyseus = new Client(`ws://127.0.0.1:${transport.server.address().port}`);
});
afterAll(() => server.gracefullyShutdown(false));

async function enter(joining) {
  const room = await joining;
  const client = await connectLifts(room);
  onTestFinished(async () => void (client.connection === 'closed' || (await room.leave())));
  return { room, client };
}

test("a player calls a lift over the room's connection, and only that room's players see it come", async () => {
  const caller = await enter(colyseus.create('game'));
  const watcher = await enter(colyseus.joinById(caller.room.roomId));
  const elsewhere = await enter(colyseus.create('game'));
  expect(caller.client.identity).toMatchObject({ id: caller.room.sessionId, role: 'player' });
  expect(await caller.client.command({ do: 'pause', lift: 'A' })).toMatchObject({ reason: 'forbidden' });
  expect(await caller.client.request('A', 1, 'call')).toEqual({ ok: true });
  await expect.poll(() => watcher.client.lifts.get('A').activeFloor).toBe(1);
  expect(elsewhere.client.lifts.get('A')).toMatchObject({ activeFloor: 0, state: 'idle' });
});

test('a bad frame ends only the channel, which opens again within the same room', async () => {
  const { room, client } = await enter(colyseus.create('game'));
  const states = [];
  client.on('connection', (state) => states.push(state));
  room.send('lifts', 'not a frame');
  await expect.poll(() => states).toEqual(['reconnecting', 'connected']);
  expect(await client.request('A', 1, 'call')).toEqual({ ok: true });
});

test('a player who leaves the room leaves its lifts', async () => {
  const staying = await enter(colyseus.create('game'));
  const leaving = await enter(colyseus.joinById(staying.room.roomId));
  const { lifts } = matchMaker.getLocalRoomById(staying.room.roomId);
  await leaving.room.leave();
  expect(leaving.client.connection).toBe('closed');
  await expect.poll(() => lifts.players.all().map(({ id }) => id)).toEqual([staying.room.sessionId]);
});
