import { shallowRef, toValue, watch, type MaybeRefOrGetter, type Ref } from 'vue';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { Client, ClientLift } from '../client/api';

/** Everything that a client sees, at one instant. */
export interface Frame {
  readonly at: number;
  readonly lifts: readonly ClientLift[];
  readonly compartments: readonly CompartmentSnapshot[];
}

const NEWS = [
  'streamedIn',
  'updated',
  'streamedOut',
  'compartmentStreamedIn',
  'compartmentUpdated',
  'compartmentStreamedOut',
  'connection',
] as const;

function readFrame(client: Client): Frame {
  const at = client.now();
  return { at, lifts: client.lifts.all(at), compartments: client.compartments.all(at) };
}

// These ask how far a move has got, not just its state: over a lost link its end is never announced.
const liftMoves = (lift: ClientLift): boolean =>
  lift.shownHeight !== lift.height ||
  (lift.state === 'moving' && lift.remainingMs > 0) ||
  (lift.state === 'opening' && lift.doorOpenness < 1) ||
  (lift.state === 'closing' && lift.doorOpenness > 0);

const boxMoves = (box: CompartmentSnapshot): boolean =>
  (box.state === 'lowering' && box.boxHeight > -box.boxTravel) ||
  (box.state === 'doorOpening' && box.doorAngle < box.doorSwing) ||
  (box.state === 'doorClosing' && box.doorAngle > 0) ||
  (box.state === 'raising' && box.boxHeight < 0);

/** The current frame. It is renewed on each animation frame while something moves, and else only on news. */
export function useFrame(source: MaybeRefOrGetter<Client>): Readonly<Ref<Frame>> {
  const frame = shallowRef<Frame>({ at: 0, lifts: [], compartments: [] });

  watch(
    () => toValue(source),
    (client, _previous, onCleanup) => {
      let pending: number | undefined;
      function schedule(): void {
        pending ??= requestAnimationFrame(renew);
      }
      function renew(): void {
        pending = undefined;
        frame.value = readFrame(client);
        if (frame.value.lifts.some(liftMoves) || frame.value.compartments.some(boxMoves)) schedule();
      }

      const stops = NEWS.map((name) => client.on(name, schedule));
      renew();
      onCleanup(() => {
        for (const stop of stops) stop();
        if (pending !== undefined) cancelAnimationFrame(pending);
      });
    },
    { immediate: true },
  );

  return frame;
}
