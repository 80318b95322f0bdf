import { io } from 'socket.io-client';
import type { Feed } from '../../../../machines/workbench/inspection/feed';
import { INSPECTING } from '../../../../machines/workbench/inspection/frames';
import {
  VIEWER_NAMESPACE,
  type OpenFile,
  type RelayCursor,
} from '../../../../machines/workbench/inspection/relay';
import type { Subject } from '../../../../machines/protocol/messages';
import type { Client } from '../../../client/api';
import { inspect } from './inspections';
import { receive } from './receiver';

export { chartsAbove, EVERY_RIDER, MAX_WATCHED, subjectKey } from '../../../../machines/protocol/messages';

/** Lifts, boxes and riders of a server. Each one's actor id is its `subjectKey`. */
export const clientFeed = (client: Client, subjects: readonly Subject[]): Feed => ({
  now: () => client.now(),
  subscribe: (onEvent, onState) =>
    receive((frames) => inspect(client, subjects, { frames, state: (state) => onState?.(state) }), onEvent),
});

/** The actors of the programs that report to `hoistway inspect`. */
export const relayFeed = (url: string): Feed => ({
  now: () => Date.now(),
  subscribe: (onEvent, onState) =>
    receive((post) => {
      const socket = io(new URL(VIEWER_NAMESPACE, url).href, { transports: ['websocket'], forceNew: true });
      let cursor: RelayCursor | null = null;
      socket.on('connect', () => {
        socket.emit(INSPECTING, cursor);
        onState?.('live');
      });
      socket.on('frames', (frames: unknown[], reached: RelayCursor, askForMore: () => void) => {
        cursor = reached;
        post(frames);
        askForMore();
      });
      socket.on('disconnect', () => onState?.('offline'));
      socket.on('connect_error', () => onState?.(socket.active ? 'offline' : 'forbidden'));
      return () => void socket.close();
    }, onEvent),
});

/** Follows the file that `hoistway inspect` was given, if any. Returns the function that stops it. */
export function followFile(
  url: string,
  onFile: (file: OpenFile) => void,
  onConnection: (isConnected: boolean) => void,
): () => void {
  const socket = io(new URL(VIEWER_NAMESPACE, url).href, { transports: ['websocket'], forceNew: true });
  socket.on('file', (file: OpenFile) => {
    onFile(file);
    onConnection(true);
  });
  socket.on('disconnect', () => onConnection(false));
  return () => void socket.close();
}
