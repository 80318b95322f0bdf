import { createNanoEvents, type Emitter } from 'nanoevents';
import type { Clock } from '../../machines/clock';
import { boundedJson } from '../../machines/protocol/boundedJson';
import type { Identity } from '../../machines/protocol/identity';
import type { Refusal } from '../../machines/protocol/result';
import type { AuthorityEvents } from './authority';
import { RateLimit } from './rateLimit';
import { actsAsPlayer } from './world/admission';

type LogMethod = (fields: object, message: string) => void;

/** A pino logger fits. */
export interface Logger {
  readonly debug: LogMethod;
  readonly info: LogMethod;
  readonly warn: LogMethod;
  readonly error: LogMethod;
}

export const CONSOLE_LOGGER: Logger = {
  debug: () => undefined,
  info: () => undefined,
  warn: (fields, message) => console.warn(`Hoistway: ${message}`, fields),
  error: (fields, message) => console.error(`Hoistway: ${message}`, fields),
};

export const LINES_PER_S = 20;
const MAX_SEARCHED_OBJECTS = 10_000;

/** Keeps the token out, and each message to so many lines a second. The next line of its kind counts those dropped. */
export function guardLogger(logger: Logger, clock: Clock, token: () => string | null): Logger {
  const rate = new RateLimit();
  const droppedOf = new Map<string, number>();
  const at = (level: keyof Logger) => (fields: object, message: string) => {
    const dropped = droppedOf.get(message);
    if (!rate.allows(message, LINES_PER_S, clock.now())) {
      droppedOf.set(message, (dropped ?? 0) + 1);
      return;
    }
    droppedOf.delete(message);
    const clean = Object.entries(fields).map(([name, value]): [string, unknown] => [
      name,
      withoutToken(value, token()),
    ]);
    logger[level]({ ...Object.fromEntries(clean), ...(dropped && { dropped }) }, message);
  };
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}

/** Logs a service's events, and whatever is emitted on the result. */
export function logActivity(logger: Logger, events: Emitter<AuthorityEvents>): Activity {
  const activity: Activity = createNanoEvents();
  activity.on('connected', ({ id, role }, address) => logger.info({ who: id, role, address }, 'Connected'));
  activity.on('disconnected', ({ id }, cause) => logger.info({ who: id, cause }, 'Disconnected'));
  activity.on('signInRefused', ({ reason, message }, address) => {
    // A browser hides from a page why its origin was refused. Other messages reach the client, and may quote it.
    logger.warn({ reason, address, ...(reason === 'forbidden' && { fault: message }) }, 'Sign-in refused');
  });
  activity.on('violated', ({ id }, fault) => logger.warn({ who: id, fault }, 'Protocol violation'));
  events.on('storeFailed', (error) => logger.error({ err: error }, 'Store failed'));
  events.on('answered', (who, command, result) => {
    if (who.role === 'scope' || actsAsPlayer(who)) return;
    logger.info(
      { who: who.id, command: boundedJson(command), result: result.ok ? 'ok' : result.reason },
      'Operator command',
    );
  });
  return activity;
}

/** What happens on the network, for the logs and metrics. */
export type Activity = Emitter<{
  connected: (identity: Identity, address: string | undefined) => void;
  disconnected: (identity: Identity, cause: string) => void;
  signInRefused: (refusal: Refusal, address: string | undefined) => void;
  violated: (identity: Identity, fault: string) => void;
}>;

/** Whether the text is anywhere in the value. One that is too large to search counts as holding it. */
function holds(value: unknown, text: string): boolean {
  const found = new Set([value]);
  for (const item of found) {
    if (found.size > MAX_SEARCHED_OBJECTS || (typeof item === 'string' && item.includes(text))) return true;
    if (typeof item !== 'object' || item === null || ArrayBuffer.isView(item)) continue;
    for (const key of Reflect.ownKeys(item))
      found.add(key).add(Reflect.getOwnPropertyDescriptor(item, key)?.value);
    if (item instanceof Map || item instanceof Set) for (const entry of item) found.add(entry);
  }
  return false;
}

/** The value itself, unless the token is somewhere in it. */
export function withoutToken(value: unknown, token: string | null | undefined): unknown {
  if (!token || !holds(value, token)) return value;
  if (typeof value === 'string') return redact(value, token);
  if (!(value instanceof Error)) return redact(JSON.stringify(boundedJson(value)), token);
  // An HTTP client's error often holds the headers that it sent, so only message and stack are kept.
  return Object.assign(new Error(redact(value.message, token)), { stack: redact(value.stack ?? '', token) });
}

export const redact = (text: string, token: string | null | undefined): string =>
  token ? text.replaceAll(token, '[token]') : text;
