import type { MaybeRefOrGetter, Ref } from 'vue';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { Client } from '../client/api';
import type { ClientLift } from '../client/clientLift';
import { boxMoves, liftMoves, useLive } from './useLive';

/** Everything that a client sees, at one instant. */
export interface Frame {
  readonly at: number;
  readonly lifts: readonly ClientLift[];
  readonly compartments: readonly CompartmentSnapshot[];
}

const EMPTY: Frame = { at: 0, lifts: [], compartments: [] };

const moves = ({ lifts, compartments }: Frame): boolean =>
  lifts.some(liftMoves) || compartments.some(boxMoves);

function readFrame(client: Client): Frame {
  const at = client.now();
  return { at, lifts: client.lifts.all(at), compartments: client.compartments.all(at) };
}

/** The current frame. It is renewed on each animation frame while something moves, and else only on an update. */
export function useFrame(source: MaybeRefOrGetter<Client | undefined>): Readonly<Ref<Frame>> {
  return useLive<Frame>(source, {
    empty: EMPTY,
    read: readFrame,
    moves,
    concerns: () => true,
  });
}

/** The ids of the lifts and boxes that a view draws. */
export interface DrawnIds {
  readonly lifts: readonly string[];
  readonly compartments: readonly string[];
}

/** A frame of `drawnIds` alone, which costs the same however much else the client sees. */
export function useFrameOf(
  source: MaybeRefOrGetter<Client | undefined>,
  drawnIds: Readonly<Ref<DrawnIds>>,
): Readonly<Ref<Frame>> {
  return useLive<Frame>(source, {
    empty: EMPTY,
    key: drawnIds,
    read(client) {
      const at = client.now();
      return {
        at,
        lifts: drawnIds.value.lifts.flatMap((id) => client.lifts.get(id, at) ?? []),
        compartments: drawnIds.value.compartments.flatMap((id) => client.compartments.get(id, at) ?? []),
      };
    },
    moves,
    concerns: (kind, id) => drawnIds.value[kind === 'lift' ? 'lifts' : 'compartments'].includes(id),
  });
}
