import { io } from 'socket.io-client';
import { PROTOCOL_VERSION } from '../../machines/protocol/messages';
import { consoleOutputSchema, readAnswer, type ConsoleResult } from '../../machines/protocol/operations';
import { refuse } from '../../machines/protocol/result';
import { resultSchema } from '../../machines/protocol/serverSchemas';

const TIMEOUT_MS = 10_000;
const NO_GAME = 'A terminal has no game, so it has no projections. Run this in the console of a client.';

/** Sends one line over a connection of its own, which follows no lifts. */
export async function execRemote(
  url: string,
  token: string | undefined,
  line: string,
): Promise<ConsoleResult> {
  const socket = io(url, {
    auth: { token, protocol: PROTOCOL_VERSION, subscription: { lifts: [] } },
    transports: ['websocket', 'polling'],
    tryAllTransports: true,
    reconnection: false,
    forceNew: true,
  });
  let timer: NodeJS.Timeout | undefined;
  const result = await new Promise<ConsoleResult>((resolve) => {
    const unreachable = refuse(
      'unavailable',
      `No server answers at ${url}. Start one with \`hoistway serve\`, or give its address with --url.`,
    );
    const unanswered = refuse('unavailable', 'No answer came, so the command may or may not have applied.');
    timer = setTimeout(() => resolve(socket.connected ? unanswered : unreachable), TIMEOUT_MS);
    socket.on('disconnect', () => resolve(unanswered));
    socket.on('connect_error', ({ data }: Error & { data?: unknown }) => {
      const said = resultSchema.safeParse(data).data;
      resolve(said?.ok === false ? said : unreachable);
    });
    socket.on('connect', () =>
      socket.emit('exec', { line }, (answer: unknown) => resolve(readAnswer(consoleOutputSchema, answer))),
    );
  });
  clearTimeout(timer);
  socket.close();
  return result.ok && result.local ? { ok: true, lines: [NO_GAME] } : result;
}
