import type { MaybeRefOrGetter, Ref } from 'vue';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { Client, ClientLift } from '../client/api';
import { boxMoves, liftMoves, useLive } from './useLive';

/** Everything that a client sees, at one instant. */
export interface Frame {
  readonly at: number;
  readonly lifts: readonly ClientLift[];
  readonly compartments: readonly CompartmentSnapshot[];
}

function readFrame(client: Client): Frame {
  const at = client.now();
  return { at, lifts: client.lifts.all(at), compartments: client.compartments.all(at) };
}

/** The current frame. It is renewed on each animation frame while something moves, and else only on news. */
export function useFrame(source: MaybeRefOrGetter<Client | undefined>): Readonly<Ref<Frame>> {
  return useLive<Frame>(source, {
    empty: { at: 0, lifts: [], compartments: [] },
    read: readFrame,
    moves: ({ lifts, compartments }) => lifts.some(liftMoves) || compartments.some(boxMoves),
    concerns: () => true,
  });
}
