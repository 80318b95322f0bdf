import { cabinsFrom, type Cabins } from '../../machines/rider/cabins';
import { LiftHistory } from '../../machines/rider/space/liftHistory';
import { scale } from '../../machines/math';
import type { Client } from '../client/api';
import { extensionOf } from '../client/extension';
import type { KnownLift } from '../client/following';

/** Keeps a history of a client's lifts, each state dated by `dateOf`. Returns it with the function that stops. */
export function followLifts(
  client: Client,
  dateOf: (lift: KnownLift) => number,
  keptAt?: () => number,
): { history: LiftHistory; stop: () => void } {
  const extension = extensionOf(client);
  const history = new LiftHistory();
  const record = ({ id }: { id: string }): void => {
    const lift = extension.known(id);
    if (lift) history.record(lift, dateOf(lift), keptAt?.());
  };
  client.lifts.all().forEach(record);
  const stops = [
    client.on('streamedIn', record),
    client.on('updated', record),
    client.on('streamedOut', ({ id }) => history.forget(id)),
  ];
  return { history, stop: () => stops.forEach((stop) => stop()) };
}

/**
 * A client's cabins as they are shown. An update counts from the instant that it arrived, so what was read
 * for an earlier frame stays true, and displacements always add up to the position.
 */
export function trackCabins(client: Client): Cabins & { stop(): void } {
  let latestRead = -Infinity;
  const { history, stop } = followLifts(
    client,
    // Strictly after the last read, so an update in mid-frame cannot give two answers for one instant.
    () => Math.max(client.now(), latestRead + 0.001),
    // A hidden tab draws nothing for minutes, and then asks how far a cabin has come since its last frame.
    () => latestRead,
  );
  const cabins = cabinsFrom(
    () => client.now(),
    (id, at) => {
      latestRead = Math.max(latestRead, Math.min(at, client.now()));
      return history.at(id, at);
    },
    (known, at) => {
      const { shownPosition, shownSpeed, shaft, cabin } = extensionOf(client).show(known, at);
      return { position: shownPosition, velocity: scale(shaft.up, shownSpeed), yaw: cabin.yaw };
    },
  );
  return { ...cabins, stop };
}
