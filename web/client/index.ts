export type { Clock } from '../../machines/clock';
export type { Client, ClientEvents, ClientLift, ConnectionState } from './api';
export { connect, type ConnectOptions } from './connect';
export { ConnectError } from './connectError';
