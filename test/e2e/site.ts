import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { createServer } from '../../server/createServer';
import { VirtualClock } from '../support/virtualClock';

export const TOKEN = 'open+sesame';
export const CLINIC = fileURLToPath(new URL('clinic.building.yaml', import.meta.url));

/** The built server and dashboard, on a clock that only the test moves. */
export async function serve(building, options = {}) {
  const clock = new VirtualClock();
  const server = await createServer({ building, port: 0, token: TOKEN, clock, ...options });
  onTestFinished(() => server.close());

  async function stateOf(lift: string) {
    const headers = { authorization: `Bearer ${TOKEN}` };
    return (await (await fetch(`${server.url}/api/lifts/${lift}`, { headers })).json()).state;
  }

  /** Lets time pass until the lift has left its present state. */
  async function finishState(lift: string) {
    const state = await stateOf(lift);
    while ((await stateOf(lift)) === state) clock.advance(250);
  }

  /** Polls while time passes, for values that last: the server sends its batches by the clock. */
  const inTime = (read: () => unknown) =>
    expect.poll(() => {
      clock.advance(50);
      return read();
    });

  return {
    inTime,
    server,
    clock,
    finishState,
    url: server.url,
    operatorUrl: `${server.url}/#token=${TOKEN}`,
  };
}
