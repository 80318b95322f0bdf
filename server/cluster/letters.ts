import type { Identity } from '../../machines/protocol/identity';
import type { ClientMessages, Request, Subscription } from '../../machines/protocol/messages';
import type { ReportName } from '../../machines/protocol/reports';
import type { Vec3 } from '../../machines/math';
import type { Listing } from '../engine/sessions/listings';
import type { Principal } from '../engine/world/admission';
import type { Placement } from './playerBook';

/** What a gateway opens at a bucket's owner: its share of a client's connection, or the host's feed. */
export type Opening =
  | {
      readonly kind: 'session';
      readonly identity: Identity;
      readonly subscription?: Subscription | undefined;
      readonly packed?: boolean | undefined;
    }
  | { readonly kind: 'feed' };

/** Something for a bucket to do, with one answer. It is sent again if the bucket moves first. */
export type Errand =
  | {
      readonly do: 'message';
      readonly part: number;
      readonly name: keyof ClientMessages;
      readonly payload: unknown;
    }
  | { readonly do: 'request'; readonly who: Principal; readonly request: Request }
  | { readonly do: 'stopScope'; readonly scope: string }
  | { readonly do: 'list'; readonly identity: Identity; readonly listing: Listing }
  | { readonly do: 'report'; readonly identity: Identity; readonly name: ReportName }
  | { readonly do: 'move'; readonly players: readonly (readonly [id: string, position: Vec3])[] }
  | { readonly do: 'followProfiles' };

/** An owner drops a letter of another epoch. Its sender is about to learn of the change, and to write again. */
export type ToOwner = { readonly bucket: number; readonly epoch: number } & (
  | { readonly type: 'open'; readonly part: number; readonly opening: Opening }
  | { readonly type: 'pause'; readonly part: number; readonly isPaused: boolean }
  | { readonly type: 'close'; readonly part: number }
  | { readonly type: 'errand'; readonly id: number; readonly errand: Errand }
);

export type ToGateway =
  | { readonly type: 'news'; readonly part: number; readonly name: string; readonly payload: unknown }
  | { readonly type: 'expelled'; readonly part: number; readonly fault: string }
  | { readonly type: 'answer'; readonly id: number; readonly epoch: number; readonly value: unknown };

export type ToAll =
  /** The roster has changed. It only saves the others the wait for their next renewal. */
  { readonly type: 'nudge' } | { readonly type: 'placed'; readonly placements: readonly Placement[] };

export type Letter = ToOwner | ToGateway | ToAll;

export interface Sender {
  readonly node: string;
  /** A roster this new that lacks the sender shows that it has gone. */
  readonly version: number;
}
