import { randomBytes } from 'node:crypto';
import { createNanoEvents } from 'nanoevents';
import { pino } from 'pino';
import { accessCheck } from './engine/host/access';
import { resolveRiderSettings } from './engine/host/riders';
import { guardLogger, logActivity, type Activity } from './engine/logs';
import type { Service } from './engine/service';
import { createSignIn, type SignIn } from './engine/sessions/signIn';
import { systemClock } from './engine/systemClock';
import { namedSamples } from './http/staticFiles';
import { openService } from './openService';
import { resolveDispatcher, resolveLimits, type ServerOptions } from './options';
import { joinHost } from './socketio/hostListener';
import { openOwnListener, type Listener } from './socketio/ownListener';
import { loadBuilding } from './store/inputFiles';

export interface RunningServer {
  readonly service: Service;
  readonly token: string | null;
  readonly warnings: readonly string[];
  readonly url: () => string;
  readonly onError: (error: unknown) => void;
  readonly close: () => Promise<void>;
}

/** A service with its listeners. `createServer` adds what a host's game needs. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { clock = systemClock, authenticate, access, io, namespace = '/hoistway' } = options;
  let token = options.token ?? (authenticate ? null : randomBytes(18).toString('base64url'));
  const logger = guardLogger(
    options.logger ?? pino({ name: 'hoistway', level: 'warn' }, process.stderr),
    clock,
    () => token,
  );
  const onError = (error: unknown): void => logger.error({ err: error }, 'A hook, listener or route failed');
  const limits = resolveLimits(options.limits);
  const dispatcher = resolveDispatcher(options.dispatcher);
  const riders = options.riders ? resolveRiderSettings(options.riders) : null;
  const { building, warnings } = await loadBuilding(options.building ?? { lifts: [] }, limits);

  let warn = (message: string): void => void warnings.push(message);
  const { service, keepToken, announce } = await openService(options, {
    building,
    riders,
    logger,
    settings: {
      limits,
      dispatcher,
      access: access && accessCheck(access, onError),
      warn: (message) => warn(message),
    },
  });

  const signInFor = (isOnLoopback: boolean): SignIn =>
    createSignIn({
      operatorToken: token,
      authenticate,
      admitsGuests: options.guests === true || isOnLoopback,
      onHookError: onError,
    });
  const activity: Activity = createNanoEvents();
  logActivity(logger, service.events, activity);
  const served = { service, activity, onError };
  const listeners: Listener[] = [];
  const url = (): string => listeners[0]?.url ?? '';

  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    await service.stop();
    for (const listener of listeners) await listener.close();
    await service.close();
  }

  try {
    if (token !== null && token !== options.token) token = await keepToken(token);
    if (!io || options.port !== undefined)
      listeners.push(
        await openOwnListener(options, served, signInFor, namedSamples(building, options.building)),
      );
    if (io) listeners.push(joinHost(io, namespace, served, signInFor(false)));
    await announce(url);
  } catch (error) {
    await close();
    throw error;
  }
  warn = (message) => logger.warn({}, message);

  const lifts = [...service.lifts()].length;
  logger.info({ url: url(), building: building.name, lifts, data: options.data }, 'Started');
  return {
    service,
    token,
    warnings,
    url,
    onError,
    close: () => (closing ??= close().then(() => logger.info({}, 'Stopped'))),
  };
}
