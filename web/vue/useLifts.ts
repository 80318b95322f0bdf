import { toValue, type MaybeRefOrGetter, type Ref } from 'vue';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { Subject } from '../../machines/protocol/messages';
import type { Client, Collection } from '../client/api';
import type { ClientLift } from '../client/clientLift';
import { boxMoves, liftMoves, useLive } from './useLive';

type ClientSource = MaybeRefOrGetter<Client | undefined>;
type UseOne<Snapshot> = (
  client: ClientSource,
  id: MaybeRefOrGetter<string>,
) => Readonly<Ref<Snapshot | undefined>>;

const useOneOf =
  <Snapshot>(
    kind: Subject['kind'],
    collectionOf: (client: Client) => Collection<Snapshot>,
    moves: (snapshot: Snapshot) => boolean,
  ): UseOne<Snapshot> =>
  (client, id) =>
    useLive<Snapshot | undefined>(client, {
      empty: undefined,
      key: id,
      read: (connected) => collectionOf(connected).get(toValue(id)),
      moves: (snapshot) => snapshot !== undefined && moves(snapshot),
      concerns: (newsKind, newsId) => newsKind === kind && newsId === toValue(id),
    });

/** One lift, or undefined while it is not streamed in. Other lifts never renew it. */
export const useLift: UseOne<ClientLift> = useOneOf('lift', ({ lifts }) => lifts, liftMoves);

/** One compartment, or undefined while it is not streamed in. */
export const useCompartment: UseOne<CompartmentSnapshot> = useOneOf(
  'compartment',
  ({ compartments }) => compartments,
  boxMoves,
);

/** Every lift that is streamed in, read at one instant. */
export function useLifts(client: ClientSource): Readonly<Ref<readonly ClientLift[]>> {
  return useLive<readonly ClientLift[]>(client, {
    empty: [],
    read: ({ lifts }) => lifts.all(),
    moves: (lifts) => lifts.some(liftMoves),
    concerns: (kind) => kind === 'lift',
  });
}
