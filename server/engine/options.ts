import * as z from 'zod/mini';
import { DISPATCHERS, type Dispatcher, type DispatcherName } from '../../machines/bank/dispatcher';
import { suggest } from '../../machines/building/reader/wording';
import type { BuildingFile } from '../../machines/building/schema';
import type { Clock } from '../../machines/clock';
import { InputError } from '../../machines/errors';
import type { AccessRule } from './host/access';
import type { Logger } from './logs';
import { hook, option, readOptions } from './parse';
import type { RiderOptions } from './riderOptions';
import type { Authenticate } from './sessions/signIn';
import { DEFAULT_LIMITS, type Limits } from './world/limits';
import type { Scripts } from './world/supervisors/scriptLibrary';

/** What `createEngine` and `createServer` take alike. */
export interface SharedOptions {
  readonly access?: AccessRule | undefined;
  /** Runs players' movement on the server. Off by default. */
  readonly riders?: boolean | RiderOptions | undefined;
  /** Chooses the car for each hall call. Default `eta`. */
  readonly dispatcher?: DispatcherName | Dispatcher | undefined;
  /** The XState machines that lifts may run, by name. */
  readonly scripts?: Scripts | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** By default, warnings and errors go to an engine's console, or to a server's standard error as JSON lines. */
  readonly logger?: Logger | undefined;
  readonly clock?: Clock | undefined;
}

export interface EngineOptions extends SharedOptions {
  /** The content of a building file. Default: no lifts. */
  readonly building?: BuildingFile | undefined;
  /** What `save()` returned. Null starts a new game. */
  readonly saved?: unknown;
  readonly authenticate?: Authenticate | undefined;
}

export const hasMethods =
  (...names: string[]) =>
  (value: unknown): boolean =>
    names.every((name) => typeof (value as Record<string, unknown> | null)?.[name] === 'function');

/** For an option whose own reader has better words for what is wrong with it. */
export const readLater = z.optional(z.unknown());

export const sharedOptions = {
  building: readLater,
  dispatcher: readLater,
  riders: readLater,
  authenticate: hook(),
  access: hook(),
  scripts: option(
    'an object of machines by name',
    (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  ),
  limits: option('an object', (value) => typeof value === 'object' && value !== null),
  logger: option('an object with debug, info, warn and error', hasMethods('debug', 'info', 'warn', 'error')),
  clock: option('an object with now and after', hasMethods('now', 'after')),
} satisfies Record<Exclude<keyof EngineOptions, 'saved'>, z.ZodMiniType>;

export function checkOptions(owner: string, schema: z.ZodMiniObject, options: SharedOptions): void {
  if (Object.hasOwn(Object(options) as object, 'combat'))
    throw new InputError(`${owner}: combat is a setting of riders. Give riders: { combat: true }.`);
  readOptions(owner, schema, options);
}

export function resolveLimits(given: Partial<Limits> = {}): Limits {
  for (const [name, value] of Object.entries<unknown>(given)) {
    if (!Object.hasOwn(DEFAULT_LIMITS, name))
      throw new InputError(`There is no limit "${name}". ${suggest(name, Object.keys(DEFAULT_LIMITS))}`);
    if (typeof value !== 'number' || !Number.isFinite(value) || value <= 0)
      throw new InputError(`The limit ${name} must be a number above 0.`);
    if (!name.endsWith('Metres') && !Number.isInteger(value))
      throw new InputError(`The limit ${name} must be a whole number.`);
  }
  const limits = { ...DEFAULT_LIMITS, ...given };
  if (limits.streamOutMetres < limits.streamInMetres)
    throw new InputError('streamOutMetres must be at least streamInMetres.');
  return limits;
}

export function resolveDispatcher(given: SharedOptions['dispatcher'] = 'eta'): Dispatcher {
  if (typeof given === 'function') return given;
  if (Object.hasOwn(DISPATCHERS, given)) return DISPATCHERS[given];
  throw new InputError(
    `There is no dispatcher "${given}". Give a function, or ${Object.keys(DISPATCHERS).join(' or ')}.`,
  );
}
