import { shallowRef, toValue, watch, type MaybeRefOrGetter, type Ref } from 'vue';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { Subject } from '../../machines/protocol/messages';
import type { Client } from '../client/api';
import type { ClientLift } from '../client/clientLift';

const NEWS = [
  ['streamedIn', 'lift'],
  ['updated', 'lift'],
  ['streamedOut', 'lift'],
  ['compartmentStreamedIn', 'compartment'],
  ['compartmentUpdated', 'compartment'],
  ['compartmentStreamedOut', 'compartment'],
] as const;

const FRAME_MS = 16;

// These check a move's progress as well as its state, because over a lost link its end is never announced.
export const liftMoves = (lift: ClientLift): boolean =>
  lift.shownHeight !== lift.height ||
  (lift.state === 'moving' && lift.remainingMs > 0) ||
  (lift.state === 'opening' && lift.doorOpenness < 1) ||
  (lift.state === 'closing' && lift.doorOpenness > 0);

export const boxMoves = (box: CompartmentSnapshot): boolean =>
  (box.state === 'lowering' && box.boxHeight > -box.boxTravel) ||
  (box.state === 'doorOpening' && box.doorAngle < box.doorSwing) ||
  (box.state === 'doorClosing' && box.doorAngle > 0) ||
  (box.state === 'raising' && box.boxHeight < 0);

/** Returns the function that cancels. Node has no animation frames, so there a timer stands in. */
function onNextFrame(callback: () => void): () => void {
  if (typeof requestAnimationFrame === 'function') {
    const request = requestAnimationFrame(callback);
    return () => cancelAnimationFrame(request);
  }
  const timer = setTimeout(callback, FRAME_MS);
  return () => clearTimeout(timer);
}

interface Reading<Value> {
  /** The value while there is no client. */
  readonly empty: Value;
  readonly read: (client: Client) => Value;
  readonly moves: (value: Value) => boolean;
  readonly concerns: (kind: Subject['kind'], id: string) => boolean;
  /** Read afresh when this changes. */
  readonly key?: MaybeRefOrGetter<unknown>;
}

/** A value read from a client: on each animation frame while it moves, and else only when the server updates it. */
export function useLive<Value>(
  source: MaybeRefOrGetter<Client | undefined>,
  { empty, read, moves, concerns, key }: Reading<Value>,
): Readonly<Ref<Value>> {
  const current: Ref<Value> = shallowRef(empty);

  watch(
    [() => toValue(source), () => toValue(key)],
    ([client], _previous, onCleanup) => {
      if (!client) {
        current.value = empty;
        return;
      }
      let cancel: (() => void) | undefined;
      const schedule = (): void => {
        cancel ??= onNextFrame(renew);
      };
      const renew = (): void => {
        cancel = undefined;
        current.value = read(client);
        if (moves(current.value)) schedule();
      };
      const stops = NEWS.map(([name, kind]) =>
        client.on(name, ({ id }: { id: string }) => {
          if (concerns(kind, id)) schedule();
        }),
      );
      stops.push(client.on('connection', schedule));
      renew();
      onCleanup(() => {
        for (const stop of stops) stop();
        cancel?.();
      });
    },
    { immediate: true },
  );

  return current;
}
