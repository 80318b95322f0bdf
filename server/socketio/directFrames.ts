import { Socket as TcpSocket } from 'node:net';
import type { Socket } from 'socket.io';
import type { Packed } from '../../machines/protocol/packed';

export const SOCKET_IO_EVENT = 2;
const ENGINE_IO_MESSAGE = '4';
const WHOLE_TEXT_FRAME = 0x81;
/** The longest payload whose length fits in the second byte of a WebSocket frame. */
const MAX_SHORT_FRAME = 125;
/** A message with more literals is seldom short, and would be written out twice. */
const MAX_PARTS = 4;
const WS_OPEN = 1;

/** What Engine.IO's WebSocket transport holds privately. Any other transport or engine lacks it. */
interface HeldWebSocket {
  readonly socket?: { readonly readyState?: number; readonly _socket?: unknown };
}

/** The TCP socket under this one, but only if no layer has anything waiting that a write could overtake. */
function idleTcpUnder({ connected, conn }: Socket): TcpSocket | null {
  const { transport } = conn;
  if (!connected || conn.readyState !== 'open' || !transport.writable) return null;
  const ws = (transport as unknown as HeldWebSocket).socket;
  const tcp = ws?.readyState === WS_OPEN ? ws._socket : null;
  return tcp instanceof TcpSocket && tcp.writable && tcp.writableLength === 0 ? tcp : null;
}

const isAscii = (text: string): boolean => Buffer.byteLength(text) === text.length;

/**
 * Returns a function that writes a short `p` event as the very bytes that `emit` would. The three layers that it
 * passes by cost as much as the system call. Where it returns false, use `emit`.
 */
export function directFrames(socket: Socket): (packed: Packed) => boolean {
  const { name: nsp, server } = socket.nsp;
  const head = `${SOCKET_IO_EVENT}${nsp === '/' ? '' : `${nsp},`}["p",`;
  // A host's server may have a parser of its own.
  const encoder: { encode(packet: object): unknown[] } = server.encoder;
  const [sample] = encoder.encode({ type: SOCKET_IO_EVENT, nsp, data: ['p', ''] });
  if (sample !== `${head}""]` || !isAscii(head)) return () => false;
  const opening = ENGINE_IO_MESSAGE + head;
  return (packed) => {
    const isDigits = typeof packed === 'string';
    const tcp = packed.length <= (isDigits ? MAX_SHORT_FRAME : MAX_PARTS) && idleTcpUnder(socket);
    if (!tcp) return false;
    const text = isDigits ? `${opening}"${packed}"]` : `${opening}${JSON.stringify(packed)}]`;
    if (text.length > MAX_SHORT_FRAME || !(isDigits || isAscii(text))) return false;
    tcp.write(String.fromCharCode(WHOLE_TEXT_FRAME, text.length) + text, 'latin1');
    return true;
  };
}
