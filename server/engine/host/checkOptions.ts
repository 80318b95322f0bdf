import { InputError } from '../../../machines/errors';
import type { ServerOptions } from '../../options';
import { knownFields } from './knownFields';

type Kind = readonly [wanted: string, fits: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === 'string';
const hasMethods =
  (...names: string[]) =>
  (value: unknown): boolean =>
    names.every((name) => typeof (value as Record<string, unknown> | null)?.[name] === 'function');

const TEXT: Kind = ['a string', isText];
const TEXTS: Kind = ['an array of strings', (value) => Array.isArray(value) && value.every(isText)];
const HOOK: Kind = ['a function', (value) => typeof value === 'function'];

/** Null where the code that reads the option has better words for what is wrong with it. */
const KINDS: Record<keyof ServerOptions, Kind | null> = {
  building: null,
  data: null,
  dispatcher: null,
  riders: null,
  redis: TEXT,
  advertise: TEXT,
  mirror: ['"all" or "owned"', (value) => value === 'all' || value === 'owned'],
  port: [
    'a whole number from 0 to 65535',
    (value) => typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= 65_535,
  ],
  host: TEXT,
  io: ['a Socket.IO server, as made by new Server(httpServer)', hasMethods('of')],
  namespace: TEXT,
  token: TEXT,
  authenticate: HOOK,
  access: HOOK,
  guests: ['true or false', (value) => typeof value === 'boolean'],
  allowedHosts: TEXTS,
  allowedOrigins: TEXTS,
  limits: ['an object', (value) => typeof value === 'object' && value !== null],
  logger: ['an object with debug, info, warn and error', hasMethods('debug', 'info', 'warn', 'error')],
  clock: ['an object with now and after', hasMethods('now', 'after')],
};

const FOR_OWN_PORT = ['host', 'allowedHosts', 'allowedOrigins'] as const;

/** Refuses an option that is unknown, of the wrong kind or of no effect, before anything is opened. */
export function checkOptions(options: ServerOptions): void {
  if (Object.hasOwn(Object(options) as object, 'combat'))
    throw new InputError('createServer: combat is a setting of riders. Give riders: { combat: true }.');
  const given = knownFields('createServer', options, Object.keys(KINDS));
  for (const [name, value] of Object.entries(given)) {
    const kind = KINDS[name as keyof ServerOptions];
    if (kind && !kind[1](value)) throw new InputError(`createServer: ${name} must be ${kind[0]}.`);
  }
  if (!given.io && given.namespace !== undefined)
    throw new InputError('createServer: a namespace is for your own Socket.IO server. Give io too.');
  const idle = given.io && given.port === undefined && FOR_OWN_PORT.find((name) => name in given);
  if (idle)
    throw new InputError(
      `createServer: ${idle} applies only to Hoistway's own port, not to io. Leave it out, or give port too.`,
    );
}
