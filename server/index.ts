export type { Clock } from '../machines/clock';
export { createServer, type HoistwayServer, type ServerOptions } from './createServer';
export type { Authenticate } from './net/signIn';
