import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { pino } from 'pino';
import type { Building } from '../machines/building/building';
import { InputError } from '../machines/errors';
import { landingWarnings } from '../machines/rider/space/structure';
import { EngineCore, type Host } from './engine/createEngine';
import { localService } from './engine/localService';
import type { OpenedService } from './engine/service';
import { Backend } from './engine/sessions/backend';
import { OPERATOR, signInBy, type SignIn } from './engine/sessions/signIn';
import { startAuthority } from './engine/startAuthority';
import { levelIn } from './engine/world/riders/settings';
import type { Scripts } from './engine/world/supervisors/scriptLibrary';
import { namedSamples } from './http/staticFiles';
import { checkServerOptions, type ServerOptions } from './serverOptions';
import { joinHost } from './socketio/gateway';
import { hostVersionWarnings } from './socketio/hostVersion';
import { openOwnListener, type Listener } from './socketio/ownListener';
import { keptToken, openDataFolder } from './store/dataFolder';
import { loadBuilding } from './store/inputFiles';

export interface HoistwayServer extends Host {
  /** What a client on this machine passes to `connect`. */
  readonly url: string;
  /** The operator token, or null when only `authenticate` lets anyone in. */
  readonly token: string | null;
}

interface RunningServer extends Pick<HoistwayServer, 'token' | 'warnings' | 'close'> {
  url(): string;
  readonly scripts: EngineCore['scripts'];
  /** On Redis this starts a copy of every bucket, so a server without a game leaves it uncalled. */
  openHost(): Promise<Host>;
}

async function openService(
  options: ServerOptions,
  core: EngineCore,
  building: Building,
): Promise<OpenedService> {
  const { data, redis, advertise } = options;
  const { clock, settings, riders, logger } = core;
  if (redis !== undefined) {
    if (data !== undefined)
      settings.warn?.(`State is kept in Redis, so the data folder ${data} is not used.`);
    // Loaded only here, so that a single process carries none of it.
    const { openCluster } = await import('./cluster/openCluster');
    return openCluster(redis, options, { building, settings, riders, logger });
  }
  if (advertise !== undefined)
    throw new InputError('An advertised address is for a node of a cluster. Give a Redis URL too.');
  const storage = data === undefined ? undefined : await openDataFolder(data, settings.limits);
  return {
    service: localService(new Backend(startAuthority(building, clock, settings, storage), riders)),
    keepToken: (fresh) => (data === undefined ? fresh : keptToken(data, fresh)),
    announce: () => undefined,
  };
}

// Hashing first gives both sides one length, which the comparison needs.
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** The engine, with a store and listeners round it. `scriptsFor` chooses the scripts once the building is read. */
export async function startServer(
  options: ServerOptions,
  scriptsFor?: (building: Building) => Scripts,
): Promise<RunningServer> {
  const { authenticate, io, namespace = '/hoistway' } = options;
  let token = options.token ?? (authenticate ? null : randomBytes(18).toString('base64url'));
  const logger = options.logger ?? pino({ name: 'hoistway', level: 'warn' }, process.stderr);
  const core = new EngineCore({ ...options, logger }, () => token);
  const { building, warnings } = await loadBuilding(options.building ?? { lifts: [] }, core.settings.limits);
  if (scriptsFor) core.scripts.replace(scriptsFor(building));
  core.scripts.checkBuilding(building);
  core.warnings.push(...warnings);
  const { riders } = core;
  const crowded = building.lifts
    .filter(({ bucket }) => riders && levelIn(riders, bucket).landings !== false)
    .flatMap(landingWarnings);
  for (const warning of [...crowded, ...(io ? hostVersionWarnings(io) : [])]) {
    core.warnings.push(warning);
    core.logger.warn({}, warning);
  }
  const { service, keepToken, announce } = await openService(options, core, building);
  const served = core.serve(service);

  const signInFor = (isLocal?: (headers: IncomingHttpHeaders) => boolean): SignIn =>
    signInBy((caller) => {
      if (caller.token && token && timingSafeEqual(digest(caller.token), digest(token))) return OPERATOR;
      if (authenticate) return authenticate(caller);
      return !caller.token && (options.guests ?? isLocal?.(caller.headers))
        ? { id: 'guest', role: 'viewer' }
        : null;
    }, core.onError);

  const listeners: Listener[] = [];
  const url = (): string => listeners[0]?.url ?? '';
  async function shutDown(): Promise<void> {
    await service.stop();
    served.sockets.close();
    for (const listener of listeners) await listener.close();
    await service.close();
  }

  try {
    if (token !== null && token !== options.token) token = await keepToken(token);
    if (!io || options.port !== undefined)
      listeners.push(
        await openOwnListener(options, served, signInFor, namedSamples(building, options.building)),
      );
    if (io) listeners.push(joinHost(io, namespace, served, signInFor()));
    await announce(url);
  } catch (error) {
    await shutDown();
    throw error;
  }
  core.markStarted();
  const lifts = [...service.lifts()].length;
  core.logger.info({ url: url(), building: building.name, lifts, data: options.data }, 'Started');

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= shutDown().then(() => core.logger.info({}, 'Stopped')));
  return {
    token,
    warnings: core.warnings,
    scripts: core.scripts,
    url,
    close,
    openHost: () => core.openHost(served, signInFor(), close),
  };
}

export async function createServer(options: ServerOptions = {}): Promise<HoistwayServer> {
  checkServerOptions(options);
  const server = await startServer(options);
  const host = Object.assign(await server.openHost(), { token: server.token });
  // A host's own Socket.IO server may begin to listen only later.
  return Object.defineProperty(host, 'url', { get: () => server.url(), enumerable: true }) as HoistwayServer;
}
