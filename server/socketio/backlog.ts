import type { Socket } from 'socket.io';
import type { Backlog } from '../engine/sessions/readers';

const backlogs = new WeakMap<Socket['conn'], Backlog>();

/** It belongs to the Engine.IO connection, which keeps its buffer when a client leaves a namespace and joins again. */
export function backlogOf({ conn }: Socket): Backlog {
  const known = backlogs.get(conn);
  if (known) return known;
  let [waiting, writing] = [0, 0];
  conn.on('packetCreate', ({ data }: { data?: { length?: number } }) => (waiting += data?.length ?? 0));
  // The buffer goes to the transport whole, and only once the transport has written the one before.
  conn.on('drain', () => ([waiting, writing] = [0, waiting]));
  const backlog = {
    get unreadBytes() {
      return conn.readyState === 'closed' ? 0 : waiting + (conn.transport.writable ? 0 : writing);
    },
  };
  backlogs.set(conn, backlog);
  return backlog;
}
