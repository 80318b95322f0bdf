import type { Result } from '../../../machines/protocol/result';

const PAUSE_MS = 250;
const MAX_TRIES = 40;

/** For one of many commands, which together may be more than the server takes in a second. */
export async function patiently(send: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    const result = await send();
    if (result.ok || result.reason !== 'rate_limited' || tries === MAX_TRIES) return result;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}
