import type { Reason, Result } from '../../machines/protocol/result';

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

export const NO_STORE = { 'Cache-Control': 'no-store' };

export const JSON_HEADERS = { 'Content-Type': 'application/json; charset=utf-8', ...NO_STORE };

export function json(body: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return Response.json(body, { status, headers: { ...JSON_HEADERS, ...headers } });
}

/** A result is its own body, under the status that fits it. */
export const reply = (result: Result): Response =>
  result.ok ? json(result) : json(result, STATUS[result.reason], HEADERS[result.reason]);
