import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { io } from 'socket.io-client';

export const LIFT_IDS = Array.from({ length: 32 }, (_, index) => `L${index}`);
export const BUILDING = { lifts: LIFT_IDS.map((id) => ({ id, floors: { count: 10, spacing: 3.5 } })) };

/** Request N of a lift flips its lock, so each one that is applied raises its revision by exactly 1. */
export const flip = (lift, number) => ({
  id: `${lift}-${number}`,
  command: { do: 'lock', lift, value: number % 2 === 1 },
});

/** Runs a Node program that prints a dashboard link, and signs in to it. */
export async function launch(args) {
  const child = spawn(process.execPath, args, { env: { ...process.env, HOISTWAY_TOKEN: '' } });
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));
  const exited = once(child, 'close');
  const [printed] = await Promise.race([once(child.stdout, 'data'), exited]);
  if (!Buffer.isBuffer(printed)) throw new Error(`The server did not start: ${errors}`);
  const link = new URL(String(printed).trim());
  const token = new URLSearchParams(link.hash.slice(1)).get('token');
  const socket = io(link.origin, {
    auth: { token },
    forceNew: true,
    reconnection: false,
    transports: ['websocket'],
  });

  async function kill() {
    child.kill('SIGKILL');
    await exited;
    socket.close();
  }

  await new Promise((resolve, reject) => socket.once('sync', resolve).once('connect_error', reject)).catch(
    async (error) => {
      await kill();
      throw error;
    },
  );
  return {
    kill,
    /** Null if the connection ends first. */
    ask: async (request) =>
      socket.connected ? socket.emitWithAck('request', request).catch(() => null) : null,
    async lifts() {
      const response = await fetch(`${link.origin}/api/lifts`, {
        headers: { authorization: `Bearer ${token}` },
      });
      return new Map((await response.json()).map((lift) => [lift.id, lift]));
    },
  };
}
