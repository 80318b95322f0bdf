import type { IncomingMessage, ServerResponse } from 'node:http';
import { refuse, type Reason, type Result } from '../../machines/protocol/result';

export interface Reply {
  readonly status: number;
  /** Text is sent as it is, and anything else as JSON. */
  readonly body: unknown;
  readonly headers?: Readonly<Record<string, string>>;
}

export const STATUS: Record<Reason, number> = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_owner: 403,
  not_alive: 403,
  too_far: 403,
  unknown_lift: 404,
  unknown_floor: 422,
  unpowered: 409,
  locked: 409,
  interaction_disabled: 409,
  busy: 409,
  not_moving: 409,
  not_paused: 409,
  door_hold_limit: 409,
  not_parked: 409,
  conflict: 409,
  limit_reached: 409,
  rate_limited: 429,
  unavailable: 503,
};

const HEADERS: Partial<Record<Reason, Record<string, string>>> = {
  unauthorized: { 'WWW-Authenticate': 'Bearer' },
  // Rates are counted over one second.
  rate_limited: { 'Retry-After': '1' },
};

export const replyWith = (result: Result): Reply => ({
  status: result.ok ? 200 : STATUS[result.reason],
  body: result,
  headers: result.ok ? {} : (HEADERS[result.reason] ?? {}),
});

export function sendReply(response: ServerResponse, { status, body, headers }: Reply): void {
  response.writeHead(status, {
    'Content-Type': 'application/json; charset=utf-8',
    'Cache-Control': 'no-store',
    ...headers,
  });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

export async function readJson(
  request: IncomingMessage,
  maxBytes: number,
): Promise<{ value: unknown } | Reply> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) {
      const body = refuse('invalid', `The body is over the limit of ${maxBytes} bytes.`);
      return { status: 413, body, headers: { Connection: 'close' } };
    }
    chunks.push(chunk);
  }
  try {
    return { value: JSON.parse(new TextDecoder().decode(Buffer.concat(chunks))) };
  } catch {
    return replyWith(refuse('invalid', 'The body is not JSON.'));
  }
}
