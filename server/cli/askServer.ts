import { io, type Socket } from 'socket.io-client';
import type * as z from 'zod/mini';
import type { Building } from '../../machines/building/building';
import { printable } from '../../machines/building/reader/wording';
import type { Profile } from '../../machines/lift/profile';
import {
  pathIn,
  PROTOCOL_VERSION,
  type ClientMessages,
  type Subscription,
  type Sync,
  type Welcome,
} from '../../machines/protocol/messages';
import { consoleOutputSchema, reportSchemas, type ConsoleResult } from '../../machines/protocol/reports';
import { readAnswer } from '../../machines/protocol/answer';
import { refuse, type Result } from '../../machines/protocol/result';
import { resultSchema } from '../../machines/protocol/resultSchema';

const TIMEOUT_MS = 10_000;

export interface Remote {
  readonly url: string;
  readonly token: string | undefined;
}

interface Question<Answer> {
  /** Default: everything. */
  readonly subscription?: Subscription;
  /** What to say if the server was reached, and then fell silent. */
  readonly unanswered: string;
  /** Gets the socket before it connects. */
  readonly ask: (socket: Socket, answer: (result: Result<Answer>) => void) => void;
}

interface ConnectError extends Error {
  /** The server's refusal. */
  readonly data?: unknown;
  /** The last request, whose `statusText` is Node's error if it got no answer. */
  readonly context?: { readonly statusText?: unknown };
}

function certificateFault(url: string, { context }: ConnectError): string | null {
  const cause = context?.statusText;
  if (!(cause instanceof Error) || !cause.message.includes('certificate')) return null;
  return `The certificate of ${url} is not trusted: ${printable(cause.message)}. For a private certificate authority, set NODE_EXTRA_CA_CERTS to its file.`;
}

/** Asks one thing of a running server, over a connection of its own. */
async function askRemote<Answer>(
  { url, token }: Remote,
  { subscription, unanswered, ask }: Question<Answer>,
): Promise<Result<Answer>> {
  const socket = io(url, {
    path: pathIn(url),
    auth: { token, protocol: PROTOCOL_VERSION, subscription },
    transports: ['websocket', 'polling'],
    tryAllTransports: true,
    reconnection: false,
    forceNew: true,
  });
  let timer: NodeJS.Timeout | undefined;
  const result = await new Promise<Result<Answer>>((resolve) => {
    const unreachable = refuse(
      'unavailable',
      `No server answers at ${url}. Start one with \`hoistway serve\`, or give its address with --url.`,
    );
    const silent = refuse('unavailable', unanswered);
    timer = setTimeout(() => resolve(socket.connected ? silent : unreachable), TIMEOUT_MS);
    socket.on('disconnect', () => resolve(silent));
    socket.on('connect_error', (error: ConnectError) => {
      const said = resultSchema.safeParse(error.data).data;
      const fault = certificateFault(url, error);
      if (said?.ok === false) resolve(said);
      else resolve(fault ? refuse('unavailable', fault) : unreachable);
    });
    ask(socket, resolve);
  });
  clearTimeout(timer);
  socket.close();
  return result;
}

/** Sends one message, and reads its answer. */
export const askOnce = <Name extends keyof ClientMessages, Answer>(
  remote: Remote,
  name: Name,
  payload: ClientMessages[Name]['payload'],
  schema: z.ZodMiniType<Answer>,
  unanswered: string,
): Promise<Result<Answer>> =>
  askRemote<Answer>(remote, {
    subscription: { lifts: [] },
    unanswered,
    ask: (socket, answer) =>
      socket.on('connect', () =>
        socket.emit(name as string, payload, (said: unknown) => answer(readAnswer(schema, said))),
      ),
  });

const NO_GAME = 'A terminal has no game, so it has no projections. Run this in the console of a client.';

export async function execRemote(remote: Remote, line: string): Promise<ConsoleResult> {
  const unanswered = 'No answer came, so the command may or may not have applied.';
  const result = await askOnce(remote, 'exec', { line }, consoleOutputSchema, unanswered);
  return result.ok && result.local ? { ok: true, lines: [NO_GAME] } : result;
}

/** The building as a server runs it now. It is put together here, so that a big one does not stall the lifts. */
export const fetchBuilding = (remote: Remote): Promise<Result<{ building: Building }>> =>
  askRemote<{ building: Building }>(remote, {
    unanswered: 'The server did not send its building. Try again.',
    ask(socket, answer) {
      let name = '';
      socket.once('welcome', ({ building }: Welcome) => (name = building));
      socket.once('sync', ({ lifts = [], compartments = [] }: Sync) =>
        socket.emit('report', { name: 'profiles' }, (said: unknown) => {
          const report = readAnswer(reportSchemas.profiles, said);
          if (!report.ok) {
            answer(report);
            return;
          }
          const building = {
            name,
            profiles: new Map(report.profiles.map((profile) => [profile.name, profile.values as Profile])),
            lifts: lifts.flatMap(({ info }) => info ?? []),
            compartments: compartments.flatMap(({ info }) => info ?? []),
          };
          answer({ ok: true, building });
        }),
      );
    },
  });
