import { inspect } from 'node:util';
import type { Emitter } from 'nanoevents';
import type { Clock } from '../../machines/clock';
import { boundedJson } from '../../machines/protocol/boundedJson';
import type { Identity } from '../../machines/protocol/identity';
import type { Refusal } from '../../machines/protocol/result';
import type { Logger } from '../options';
import { RateLimit } from './rateLimit';
import type { Service } from './service';
import { actsAsPlayer } from './world/admission';

export const LINES_PER_S = 20;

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

export function logActivity(logger: Logger, events: Service['events'], activity: Activity): void {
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
}

/** What happens on the network, for the logs and metrics. */
export type Activity = Emitter<{
  connected: (identity: Identity, address: string) => void;
  disconnected: (identity: Identity, cause: string) => void;
  signInRefused: (refusal: Refusal, address: string | undefined) => void;
  violated: (identity: Identity, fault: string) => void;
}>;

/** The value itself, unless the token is somewhere in it. */
export function withoutToken(value: unknown, token: string | null | undefined): unknown {
  if (!token) return value;
  if (typeof value === 'string') return redact(value, token);
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Error) {
    // An HTTP client's error often holds the headers that it sent, so only message and stack are kept.
    if (!inspect(value, { depth: 10, maxStringLength: null }).includes(token)) return value;
    return Object.assign(new Error(redact(value.message, token)), {
      stack: redact(value.stack ?? '', token),
    });
  }
  const text = inspect(value, { depth: 10, maxStringLength: null, breakLength: Infinity });
  return text.includes(token) ? redact(text, token) : value;
}

export const redact = (text: string, token: string | null | undefined): string =>
  token ? text.replaceAll(token, '[token]') : text;
