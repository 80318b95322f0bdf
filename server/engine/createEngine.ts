import * as z from 'zod/mini';
import type { Building } from '../../machines/building/building';
import { formatWarning } from '../../machines/building/reader/problem';
import { resolveBuilding } from '../../machines/building/resolveBuilding';
import type { Clock } from '../../machines/clock';
import { InputError } from '../../machines/errors';
import type { PlainSocket } from '../../machines/protocol/plainSocket';
import { refuse } from '../../machines/protocol/result';
import type { Cabins } from '../../machines/rider/cabins';
import { accessCheck } from './host/access';
import { hostEvents, type Listen } from './host/events';
import { playerTable, type PlayerTable } from './host/players';
import { riderNotices, riderTable, type RiderTable } from './host/riders';
import { openScope, type Scope } from './host/scope';
import { localService } from './localService';
import { CONSOLE_LOGGER, guardLogger, logActivity, type Logger } from './logs';
import {
  checkOptions,
  readLater,
  resolveDispatcher,
  resolveLimits,
  sharedOptions,
  type EngineOptions,
  type SharedOptions,
} from './options';
import { resolveRiderSettings } from './riderOptions';
import { readSave, writeSave, type Save, type SavedGame } from './save';
import type { Service, ServiceSetup } from './service';
import { Backend } from './sessions/backend';
import type { Served } from './sessions/gateway';
import { PlainSockets, type SocketRequest } from './sessions/plainSockets';
import { Readers } from './sessions/readers';
import { OPERATOR, signInBy, type SignIn } from './sessions/signIn';
import { socketPair } from './sessions/socketPair';
import { clockFrom, startAuthority } from './startAuthority';
import { MemoryStore } from './storage/memoryStore';
import { systemClock } from './systemClock';
import { cabinsOf } from './world/cabinHistory';
import { isScope } from './world/entity';
import { withoutElimination } from './world/players';
import { ScriptLibrary } from './world/supervisors/scriptLibrary';

/** What a game has of an engine and of a server alike. */
export interface Host {
  /** What was accepted at start-up, but deserves a look. */
  readonly warnings: readonly string[];
  readonly players: PlayerTable;
  /** Its calls throw while riders are off. */
  readonly riders: RiderTable;
  /** For carrying your own characters. The first use starts its 1.5 s history. */
  readonly cabins: Cabins;
  scope(name: string): Scope;
  /** Returns the function that stops listening. */
  readonly on: Listen;
  /** Serves one client over anything shaped like a WebSocket. The request's headers go to `authenticate`. */
  accept(socket: PlainSocket, request?: SocketRequest): void;
  /** Scopes keep their stored lifts, to adopt again after a restart. */
  close(): Promise<void>;
}

export interface Engine extends Host {
  /** The client's end of a connection within the process. Without `authenticate`, that client is an operator. */
  open(): PlainSocket;
  /** The game at this instant, as plain JSON, for the option `saved`. */
  save(): Save;
}

/** An engine's settings, logs and plain sockets. Its maker chooses the service that runs the lifts. */
export class EngineCore {
  readonly warnings: string[] = [];
  readonly logger: Logger;
  readonly clock: Clock;
  readonly scripts: ScriptLibrary;
  readonly settings: ServiceSetup['settings'];
  readonly riders: ServiceSetup['riders'];
  private isStarted = false;

  /** `secret` is kept out of the logs. */
  constructor(options: SharedOptions, secret: () => string | null = () => null) {
    const { clock = systemClock, logger = CONSOLE_LOGGER, access, riders } = options;
    this.clock = clock;
    this.scripts = new ScriptLibrary(options.scripts);
    this.logger = guardLogger(logger, clock, secret);
    this.settings = {
      limits: resolveLimits(options.limits),
      dispatcher: resolveDispatcher(options.dispatcher),
      scripts: this.scripts,
      access: access && accessCheck(access, this.onError),
      warn: (message) => (this.isStarted ? this.logger.warn({}, message) : void this.warnings.push(message)),
    };
    this.riders = riders ? resolveRiderSettings(riders, this.onError, this.settings.warn) : null;
  }

  readonly onError = (error: unknown): void =>
    this.logger.error({ err: error }, 'A hook, listener or route failed');

  serve(service: Service): Served & { readonly sockets: PlainSockets } {
    const readers = new Readers(service.limits.readsPerS, this.clock);
    const served: Served = {
      service,
      clockKind: this.clock === systemClock ? 'real' : 'injected',
      readers,
      activity: logActivity(this.logger, service.events),
      onError: this.onError,
    };
    return { ...served, sockets: new PlainSockets(served) };
  }

  /** From here on, a warning goes to the log. */
  markStarted(): void {
    this.isStarted = true;
  }

  async openHost(
    { service, sockets }: ReturnType<EngineCore['serve']>,
    signIn: SignIn,
    close: () => Promise<void>,
  ): Promise<Host> {
    const view = await service.openHostView();
    return {
      warnings: this.warnings,
      players: playerTable(service.players),
      riders: riderTable(service, this.riders),
      get cabins() {
        return cabinsOf(view.world, () => view.catchUp());
      },
      on: hostEvents(view, this.onError, riderNotices(service, this.riders)),
      scope(name) {
        if (typeof name === 'string' && name !== '' && isScope(name)) return openScope(name, service, view);
        throw new InputError('A scope needs a name, other than "building" and "operator".');
      },
      accept: (socket, request) => sockets.accept(signIn, socket, request),
      close,
    };
  }
}

/** Runs a building in memory, from a saved game if there is one. Returns it with the function that saves it. */
function startInMemory(
  { clock, settings, riders }: EngineCore,
  building: Building,
  game: SavedGame | null,
): [Backend, () => Save] {
  const store = new MemoryStore(game?.stored);
  const defer = (commit: () => void): void => queueMicrotask(commit);
  // A saved game does not age: its clock goes on from the saved instant.
  const authority = startAuthority(building, game ? clockFrom(clock, game.stored.time) : clock, settings, {
    store,
    defer,
  });
  const { world } = authority;
  const backend = new Backend(authority, riders);
  if (game) {
    world.restorer.restoreAdopted(game.stored.time);
    for (const { id, position, bucket, alive } of game.players)
      world.players.set(id, { position, bucket, alive });
    backend.rides?.restore(game.riders);
    authority.catchUp();
  }
  function save(): Save {
    const time = authority.present();
    const players = world.players.all().filter(({ id }) => !backend.rides?.isTab(id));
    return writeSave({
      stored: { ...store.content, time },
      players: players.map((player) => ({ id: player.id, ...withoutElimination(player) })),
      riders: backend.rides?.save() ?? [],
    });
  }
  return [backend, save];
}

const NOBODY_ADMITTED = refuse(
  'unauthorized',
  'This engine lets nobody in over a socket, since it has no authenticate option.',
);

const optionsSchema = z.object({ ...sharedOptions, saved: readLater });

/** The whole authority, for a page, a worker or Node. */
export async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  checkOptions('createEngine', optionsSchema, options);
  const { building: file = { lifts: [] }, saved = null, authenticate } = options;
  if (typeof file === 'string')
    throw new InputError(
      'createEngine: building must be an object. An engine reads no files: parse the text first.',
    );
  const core = new EngineCore(options);
  const { limits } = core.settings;
  const { building, warnings } = resolveBuilding(file, limits);
  core.scripts.checkBuilding(building);
  core.warnings.push(...warnings.map((warning) => formatWarning(warning, undefined)));
  const [backend, save] = startInMemory(core, building, saved === null ? null : readSave(saved, limits));
  const served = core.serve(localService(backend));
  core.markStarted();

  function close(): Promise<void> {
    backend.stop();
    served.sockets.close();
    return Promise.resolve();
  }
  function open(): PlainSocket {
    const [own, clients] = socketPair();
    served.sockets.accept(signInBy(authenticate ?? (() => OPERATOR), core.onError), own);
    return clients;
  }
  const signIn: SignIn = authenticate
    ? signInBy(authenticate, core.onError)
    : () => Promise.resolve(NOBODY_ADMITTED);
  return Object.assign(await core.openHost(served, signIn, close), { open, save });
}
