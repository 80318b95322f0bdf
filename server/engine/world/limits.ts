import { withDefaultLimits } from '../../../machines/building/building';

export const DEFAULT_LIMITS = {
  ...withDefaultLimits(),
  maxCompartments: 2048,
  maxProfiles: 4096,
  /** A player's or viewer's message. */
  maxMessageBytes: 16 * 1024,
  /** Larger, because an operator may send a whole lift. */
  maxOperatorMessageBytes: 256 * 1024,
  playerRequestsPerS: 8,
  operatorRequestsPerS: 500,
  /** Of one identity, over all its connections and routes. */
  readsPerS: 200,
  maxAuditEntries: 10_000,
  reachMetres: 18,
  streamInMetres: 225,
  streamOutMetres: 275,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;
