import { once } from 'node:events';
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { io } from 'socket.io-client';
import * as stockParser from 'socket.io-parser';
import { expect, onTestFinished, test } from 'vitest';
import { DIGITS } from '../../../machines/protocol/packed';
import { linkTo } from '../../../server/socketio/socketLink';

/** A link to a stock client. `packets` is what went the usual way, through Engine.IO. */
async function linked({ nsp = '/', transport = 'websocket', ...options } = {}) {
  const http = createServer();
  const server = new Server(http, options);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const connection = once(server.of(nsp), 'connection');
  const client = io(`http://127.0.0.1:${http.address().port}${nsp}`, {
    transports: [transport],
    forceNew: true,
    ...(options.parser && { parser: options.parser }),
  });
  onTestFinished(() => (client.close(), server.close()));
  const [[socket]] = await Promise.all([connection, once(client, 'connect')]);
  const [heard, packets] = [[], []];
  client.on('p', (payload) => heard.push(payload)).on('done', (answer) => answer());
  socket.conn.on('packetCreate', ({ data }) => /"p"/.test(data) && packets.push(data));
  const settle = () => socket.emitWithAck('done');
  await settle();
  return { link: linkTo(socket, () => {}), socket, heard, packets, settle };
}

const LENGTHS = Array.from({ length: 30 }, (_, more) => 100 + more);

test.each([
  ['/', {}, 115],
  ['/hoistway', {}, 105],
  ['/', { perMessageDeflate: { threshold: 0 } }, 115],
])(
  'on %s with %j, digits go straight to the socket while they fit a short frame',
  async (nsp, options, most) => {
    const { link, heard, packets, settle } = await linked({ nsp, ...options });
    const texts = LENGTHS.map((length) => DIGITS.repeat(2).slice(0, length));
    for (const text of texts) link.send('p', text);
    await settle();
    expect(heard).toEqual(texts);
    expect(packets).toHaveLength(texts.filter(({ length }) => length > most).length);
  },
);

test('nothing overtakes a message that is still on its way through the layers', async () => {
  const { link, heard, settle } = await linked({ perMessageDeflate: { threshold: 0 } });
  const payloads = ['a', ['b', 1], ['c', 'é'], 'd', ['e', 2], 'f'.repeat(200), 'g'];
  for (const payload of payloads) link.send('p', payload);
  await settle();
  expect(heard).toEqual(payloads);
});

test('a socket that takes no more still counts as congested, and loses nothing', async () => {
  const { link, socket, heard, settle } = await linked();
  const tcp = socket.conn.request.socket;
  tcp.cork();
  const sent = [];
  while (!link.congested && sent.length < 10) link.send('p', DIGITS[sent.push(DIGITS[sent.length]) - 1]);
  expect(link.congested).toBe(true);
  tcp.uncork();
  await settle();
  expect([heard, link.congested]).toEqual([sent, false]);
});

const paddedParser = {
  ...stockParser,
  Encoder: class extends stockParser.Encoder {
    encode = (packet) => super.encode(packet).map((text) => `~${text}`);
  },
  Decoder: class extends stockParser.Decoder {
    add = (text) => super.add(text.slice(1));
  },
};

test.each([
  ['polling', { transport: 'polling' }],
  ['a namespace beyond ASCII', { nsp: '/høj' }],
  ["a host's own parser", { parser: paddedParser }],
])('with %s, digits go the usual way', async (_, options) => {
  const { link, heard, packets, settle } = await linked(options);
  link.send('p', 'abc');
  await settle();
  expect([heard, packets.length]).toEqual([['abc'], 1]);
});
