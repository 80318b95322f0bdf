import type { Identity } from '../../machines/protocol/identity';
import type { ClientMessages, Request, Subscription } from '../../machines/protocol/messages';
import type { ReportName } from '../../machines/protocol/reports';
import type { Vec3 } from '../../machines/math';
import type { Listing } from '../engine/sessions/listings';
import type { Principal } from '../engine/world/admission';
import type { Placement } from './playerRegistry';

/** What a stream from a bucket's owner carries: a client's session, or the feed for a host's mirror. */
export type StreamSource =
  | {
      readonly kind: 'session';
      readonly identity: Identity;
      readonly subscription?: Subscription | undefined;
      readonly packed?: boolean | undefined;
      readonly timelines?: boolean | undefined;
    }
  | { readonly kind: 'feed' };

/** Work for a bucket, with one answer. It is sent again if the bucket changes owner before it answers. */
export type RoutedRequest =
  | {
      readonly do: 'client';
      readonly stream: number;
      readonly name: keyof ClientMessages;
      readonly payload: unknown;
    }
  | { readonly do: 'command'; readonly who: Principal; readonly request: Request }
  | { readonly do: 'stopScope'; readonly scope: string }
  | { readonly do: 'list'; readonly identity: Identity; readonly listing: Listing }
  | { readonly do: 'report'; readonly identity: Identity; readonly name: ReportName }
  | { readonly do: 'move'; readonly players: readonly (readonly [id: string, position: Vec3])[] }
  | { readonly do: 'syncProfiles' };

/** An owner drops a message for another epoch. The sender will see the new roster and send it again. */
export type ToOwner = { readonly bucket: number; readonly epoch: number } & (
  | { readonly type: 'open'; readonly stream: number; readonly source: StreamSource }
  | { readonly type: 'pause'; readonly stream: number; readonly isPaused: boolean }
  | { readonly type: 'close'; readonly stream: number }
  | { readonly type: 'request'; readonly id: number; readonly request: RoutedRequest }
);

export type ToGateway =
  | { readonly type: 'update'; readonly stream: number; readonly name: string; readonly payload: unknown }
  | { readonly type: 'disconnected'; readonly stream: number; readonly fault: string }
  | { readonly type: 'answer'; readonly id: number; readonly epoch: number; readonly value: unknown };

export type ToAll =
  /** Saves the other nodes from waiting for their next renewal to see the change. */
  { readonly type: 'rosterChanged' } | { readonly type: 'placed'; readonly placements: readonly Placement[] };

export type NodeMessage = ToOwner | ToGateway | ToAll;

export interface Sender {
  readonly node: string;
  /** The sender's roster version. The sender has left only if a roster at least this new lacks it. */
  readonly version: number;
}
