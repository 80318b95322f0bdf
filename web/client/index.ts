export type { Adoption } from '../../machines/building/adoption';
export type { Clock } from '../../machines/clock';
export type { Client, ClientEvents, Collection, ConnectionState, ConsoleResult } from './api';
export type { ClientLift } from './clientLift';
export type { Subscription } from '../../machines/protocol/messages';
export type {
  CabinMove,
  CabinPlace,
  CabinStop,
  DoorMove,
  NearbyLift,
  ProbedLift,
  Projecting,
  Projection,
  Viewpoint,
} from './projection';
export { connect, type ConnectOptions } from './connect';
export { ConnectError } from './link';
export type { PlainSocket } from '../../machines/protocol/plainSocket';
