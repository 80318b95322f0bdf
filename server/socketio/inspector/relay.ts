import { randomUUID } from 'node:crypto';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import { Server as SocketServer, type Socket } from 'socket.io';
import * as z from 'zod/mini';
import { INSPECTING, type Frame } from '../../../machines/workbench/inspection/frames';
import {
  PROGRAM_NAMESPACE,
  VIEWER_NAMESPACE,
  type OpenFile,
} from '../../../machines/workbench/inspection/relay';
import { guardedApp, requestListener } from '../../http/app';
import { listen, localUrl } from '../../http/listen';
import { checkOrigin, isLoopback } from '../../http/origins';
import { dashboardFiles } from '../../http/staticFiles';
import { backlogOf } from '../backlog';
import { FrameLog } from './frameLog';

const BATCH_FRAMES = 500;
const MAX_MESSAGE_BYTES = 32_000_000;
/** Of one program. Any more are shown, but not marked as stopped when it disconnects. */
const MAX_RUNNING = 100_000;
const MAX_UNREAD_BYTES = 1_000_000;
const OWN_PAGES = { allowedHosts: [], allowedOrigins: [] };

const framesSchema = z.array(
  z.looseObject({
    type: z.enum(['service.register', 'service.state', 'service.event', 'service.stop']),
    sessionId: z.string(),
  }),
);
const cursorSchema = z.object({ run: z.string(), next: z.int() });

/** A program may be a page that a local development server serves. Only our own page may read. */
function isLocalProgram({ origin }: IncomingHttpHeaders): boolean {
  const name = origin !== undefined && URL.canParse(origin) ? new URL(origin).hostname : origin;
  return name === undefined || name === 'localhost' || isLoopback(name.replace(/^\[|\]$/g, ''));
}

export interface Relay {
  readonly url: string;
  show(file: OpenFile): void;
  close(): Promise<void>;
}

/** The inspector alone: it passes programs' frames on to pages, and nothing back. It listens on loopback only. */
export async function startRelay(port: number): Promise<Relay> {
  const app = guardedApp(OWN_PAGES, ({ headers }) => checkOrigin(OWN_PAGES, headers));
  app.route('/', dashboardFiles('inspect.html'));
  const http = createServer(requestListener(app, console.error));
  const address = await listen(http, '127.0.0.1', port);
  const io = new SocketServer(http, {
    serveClient: false,
    transports: ['websocket'],
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
    allowRequest: ({ headers }, decide) =>
      decide(null, isLocalProgram(headers) && !checkOrigin(OWN_PAGES, { host: headers.host })),
  });
  const [run, log] = [randomUUID(), new FrameLog()];
  const idleViewers = new Set<() => void>();
  let openFile: OpenFile | undefined;

  function publish(frames: readonly Frame[]): void {
    for (const frame of frames) log.add(frame);
    for (const wake of [...idleViewers]) wake();
  }

  function serveProgram(socket: Socket): void {
    const running = new Set<string>();
    const backlog = backlogOf(socket);
    socket.on('frames', (payload: unknown, acknowledge: unknown) => {
      const frames = framesSchema.safeParse(payload).data as Frame[] | undefined;
      if (!frames || typeof acknowledge !== 'function') {
        socket.disconnect();
        return;
      }
      for (const { type, sessionId } of frames) {
        if (type === 'service.register' && running.size < MAX_RUNNING) running.add(sessionId);
        if (type === 'service.stop') running.delete(sessionId);
      }
      publish(frames);
      if (backlog.unreadBytes > MAX_UNREAD_BYTES) socket.conn.close(true);
      else (acknowledge as () => void)();
    });
    socket.on('disconnect', () =>
      publish([...running].map((sessionId) => ({ type: 'service.stop', sessionId, at: Date.now() }))),
    );
  }

  /** A page reads at its own pace, one acknowledged batch at a time. */
  function serveViewer(socket: Socket): void {
    let next = 0;
    const backlog = backlogOf(socket);
    function sendMore(): void {
      idleViewers.delete(sendMore);
      // Only a page that acknowledges what it has not read can be this far behind.
      if (backlog.unreadBytes > 2 * MAX_MESSAGE_BYTES) socket.conn.close(true);
      if (!socket.connected) return;
      if (next >= log.end) {
        idleViewers.add(sendMore);
        return;
      }
      const batch = log.read(next, BATCH_FRAMES);
      next = batch.next;
      socket.emit('frames', batch.frames, { run, next }, sendMore);
    }
    if (openFile) socket.emit('file', openFile);
    socket.once(INSPECTING, (payload: unknown) => {
      const cursor = cursorSchema.safeParse(payload).data;
      if (cursor?.run === run) next = cursor.next;
      sendMore();
    });
    socket.on('disconnect', () => idleViewers.delete(sendMore));
  }

  io.of(PROGRAM_NAMESPACE).on('connection', serveProgram);
  io.of(VIEWER_NAMESPACE)
    .use((socket, next) =>
      next(checkOrigin(OWN_PAGES, socket.handshake.headers) ? new Error('forbidden') : undefined),
    )
    .on('connection', serveViewer);
  for (const name of ['/', PROGRAM_NAMESPACE, VIEWER_NAMESPACE]) {
    io.of(name).on('connection', (socket) => socket.on('error', () => socket.disconnect()));
  }

  return {
    url: localUrl(address),
    show(file) {
      openFile = file;
      for (const socket of io.of(VIEWER_NAMESPACE).sockets.values()) {
        if (backlogOf(socket).unreadBytes > 2 * MAX_MESSAGE_BYTES) socket.conn.close(true);
        else socket.emit('file', file);
      }
    },
    async close() {
      const closed = io.close();
      http.closeAllConnections();
      await closed;
    },
  };
}
