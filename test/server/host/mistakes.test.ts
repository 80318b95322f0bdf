import { createServer as createHttpServer } from 'node:http';
import { Server } from 'socket.io';
import { expect, test } from 'vitest';
import { createServer } from '../../../server';
import { resolveRiderSettings } from '../../../server/engine/riderOptions';
import { startServer } from '../../support/server';

const io = new Server();
const block = { position: [0, 0, 0], size: [1, 1, 1] };

test.each([
  ['"buildings" is not a known key. Did you mean "building"?', { buildings: {} }],
  ['Did you mean "riders"?', { rider: true }],
  ['Give riders: { combat: true }', { combat: true }],
  ['port must be a whole number', { port: '3000' }],
  ['port must be a whole number', { port: -1 }],
  ['io must be a Socket.IO server', { io: createHttpServer() }],
  ['authenticate must be a function', { authenticate: 'secret' }],
  ['access must be a function', { access: true }],
  ['token must be a string', { token: 5 }],
  ['mirror must be "all" or "owned"', { mirror: 'mine' }],
  ['guests must be true or false', { guests: 'no' }],
  ['allowedOrigins must be an array of strings', { allowedOrigins: 'http://localhost:5173' }],
  ['logger must be an object with debug', { logger: false }],
  ['clock must be an object with now and after', { clock: Date }],
  ['Give io too', { namespace: '/lifts' }],
  ["allowedOrigins applies only to Hoistway's own port", { io, port: undefined, allowedOrigins: [] }],
  ['The riders option: give an object', { riders: 'yes' }],
  ['Did you mean "spawns"?', { riders: { spawn: [] } }],
  ['Did you mean "blocks"?', { riders: { level: { block: [] } } }],
  ['"slop"', { riders: { level: { blocks: [{ ...block, slop: 1 }] } } }],
  ['random must be a function', { riders: { random: 4 } }],
])('createServer says: %s', async (message, options) => {
  await expect(createServer({ port: 0, ...options })).rejects.toThrow(message);
});

test('a rider setting that is left out or undefined has its default', () => {
  expect(resolveRiderSettings({ combat: undefined, level: { blocks: [block] } })).toMatchObject({
    combat: false,
    level: { ground: 0, blocks: [block] },
  });
});

test('a mistake in reporting a player is named, and changes nothing', async () => {
  const { players } = (await startServer()).server;
  expect(() => players.set('p', { alive: true })).toThrow('is new, and so needs a position');
  players.set('p', { position: [1, 2, 3], bucket: 4 });
  expect(() => players.set('p', { pos: [0, 0, 0] })).toThrow('Did you mean "position"?');
  expect(() => players.set('p', [0, 0, 0])).toThrow('give an object');
  expect(() => players.set('p', { position: { x: 0, y: 0, z: 0 } })).toThrow('[x, y, z], with z up');
  expect(() => players.set(5, { position: [0, 0, 0] })).toThrow('must be a string');
  players.set('p', { ...players.all()[0], bucket: undefined });
  expect(players.all()).toEqual([{ id: 'p', position: [1, 2, 3], bucket: 4, alive: true }]);
});
