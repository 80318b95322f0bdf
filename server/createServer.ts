import { randomBytes } from 'node:crypto';
import { createNanoEvents } from 'nanoevents';
import { pino } from 'pino';
import { InputError } from '../machines/inputError';
import type { Cabins } from '../machines/rider/cabins';
import { loadBuilding } from './files/loadBuilding';
import { accessCheck } from './host/access';
import { hostEvents, type Listen } from './host/events';
import { playerTable, type PlayerTable } from './host/players';
import { resolveRiderSettings } from './host/riders';
import { openScope, type Scope } from './host/scope';
import { joinHost } from './net/hostListener';
import { openOwnListener, type Listener } from './net/ownListener';
import { Replication } from './net/replication';
import { namedSamples } from './net/samples';
import { RideHub } from './net/rideHub';
import { createSignIn, type SignIn } from './net/signIn';
import type { Activity } from './operations/activity';
import { guardLogger, logActivity } from './operations/logs';
import { resolveDispatcher, resolveLimits, type ServerOptions } from './options';
import { startAuthority } from './startAuthority';
import { keptToken, openDataFolder } from './store/dataFolder';
import { systemClock } from './systemClock';
import { TrafficDesk } from './traffic/trafficDesk';
import { cabinsOf } from './world/cabinHistory';
import { isScope } from './world/entity';
import { Riders } from './world/riders/riders';

export interface HoistwayServer {
  /** What a client on this machine passes to `connect`. */
  readonly url: string;
  /** The operator token, or null when only `authenticate` lets anyone in. */
  readonly token: string | null;
  /** What was accepted at start-up, but deserves a look. */
  readonly warnings: readonly string[];
  readonly players: PlayerTable;
  /** For carrying your own characters. The first use starts its 1.5 s history. */
  readonly cabins: Cabins;
  scope(name: string): Scope;
  /** Returns the function that stops listening. */
  readonly on: Listen;
  /** Scopes keep their stored lifts, to adopt again after a restart. */
  close(): Promise<void>;
}

export async function createServer(options: ServerOptions = {}): Promise<HoistwayServer> {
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
  const riderSettings = options.riders ? resolveRiderSettings(options.riders) : null;
  const { building, warnings } = await loadBuilding(options.building ?? { lifts: [] }, limits);

  const { data } = options;
  const storage = data === undefined ? undefined : await openDataFolder(data, limits);
  let warn = (message: string): void => void warnings.push(message);
  const authority = startAuthority(
    building,
    clock,
    {
      limits,
      dispatcher,
      access: access && accessCheck(access, onError),
      warn: (message) => warn(message),
    },
    storage,
  );
  warn = (message) => logger.warn({}, message);

  const signInFor = (isOnLoopback: boolean): SignIn =>
    createSignIn({
      operatorToken: token,
      authenticate,
      admitsGuests: options.guests === true || isOnLoopback,
      onHookError: onError,
    });
  const activity: Activity = createNanoEvents();
  logActivity(logger, authority, activity);
  const rides = riderSettings ? new RideHub(new Riders(authority.world, riderSettings), authority) : null;
  const traffic = new TrafficDesk(authority, setImmediate);
  const backend = {
    authority,
    traffic,
    rides,
    replication: new Replication(authority),
    logger,
    activity,
    onError,
  };
  const listeners: Listener[] = [];

  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    rides?.stop();
    traffic.close();
    authority.stop();
    for (const listener of listeners) await listener.close();
  }

  try {
    if (data !== undefined && token !== null && token !== options.token) token = keptToken(data, token);
    if (!io || options.port !== undefined)
      listeners.push(
        await openOwnListener(options, backend, signInFor, namedSamples(building, options.building)),
      );
    if (io) listeners.push(joinHost(io, namespace, backend, signInFor(false)));
  } catch (error) {
    await close();
    throw error;
  }

  logger.info(
    { url: listeners[0]?.url, building: building.name, lifts: authority.world.lifts.size, data },
    'Started',
  );
  return {
    get url() {
      return listeners[0]?.url ?? '';
    },
    token,
    warnings,
    players: playerTable(authority.world.players),
    get cabins() {
      return cabinsOf(authority.world, () => authority.catchUp());
    },
    on: hostEvents(authority, onError),
    scope(name) {
      if (typeof name === 'string' && name !== '' && isScope(name)) return openScope(name, authority);
      throw new InputError('A scope needs a name, other than "building" and "operator".');
    },
    close: () => (closing ??= close().then(() => logger.info({}, 'Stopped'))),
  };
}
