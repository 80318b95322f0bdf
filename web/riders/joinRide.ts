import type { Client } from '../client/api';
import { ConnectError } from '../client/link';
import { checkFields, type Kinds } from '../client/misuse';
import type { Ride } from './api';
import { askToJoin, PredictedRide } from './predictedRide';

export interface RideOptions {
  /** From 0 up to 1. It scatters shots. */
  readonly random?: () => number;
}

const OPTIONS: Kinds<RideOptions> = { random: ['function'] };

/** Gives this client a rider. It rejects with a `ConnectError` that has the server's `reason`. */
export function joinRide(client: Client, options: RideOptions = {}): Promise<Ride> {
  return new Promise((resolve, reject) => {
    checkFields('joinRide option', options, OPTIONS);
    const { random = Math.random } = options;
    const key = Math.floor(random() * 36 ** 6)
      .toString(36)
      .padStart(6, '0');
    askToJoin(client, key, (result) => {
      if (result.ok) resolve(new PredictedRide(client, result, key, random));
      else reject(new ConnectError(result));
    });
  });
}
