import type { ServerResponse } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { JSON_HEADERS } from './replies';

const CHUNK_CHARACTERS = 64 * 1024;
const MAX_SENDING = 8;
const MAX_IN_LINE = 1000;

/** A JSON array, written only as fast as it is read, with other work let in between its chunks. */
export function jsonArray(items: readonly unknown[]): Response {
  let next = 0;
  function chunk(): Buffer {
    let text = next === 0 ? '[' : '';
    for (; next < items.length && text.length < CHUNK_CHARACTERS; next++)
      text += (next === 0 ? '' : ',') + JSON.stringify(items[next]);
    return Buffer.from(next === items.length ? `${text}]` : text);
  }
  const first = chunk();
  if (next === items.length) return new Response(new Uint8Array(first), { headers: JSON_HEADERS });
  const body = new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(first),
    async pull(stream) {
      await nextTurn();
      stream.enqueue(chunk());
      if (next === items.length) stream.close();
    },
  });
  return new Response(body, { headers: JSON_HEADERS });
}

/** A list is held in memory until it has been read, so each reader gets a few at a time, and its others wait. */
export class ListTurns {
  private readonly lines = new Map<string, ((isItsTurn: boolean) => void)[]>();

  /** The turn lasts until `response` closes. False if the line is full, or the caller has gone. */
  async take(reader: string, response: ServerResponse): Promise<boolean> {
    const line = this.lines.get(reader) ?? [];
    if (line.length >= MAX_IN_LINE || response.destroyed) return false;
    this.lines.set(reader, line);
    return new Promise((settle) => {
      if (line.push(settle) <= MAX_SENDING) settle(true);
      response.once('close', () => {
        settle(false);
        line.splice(line.indexOf(settle), 1);
        line[MAX_SENDING - 1]?.(true);
        if (line.length === 0) this.lines.delete(reader);
      });
    });
  }
}
