import { expect, vi } from 'vitest';
import { Kiosk } from './kiosk.mjs';

/** @type {import('hoistway/inspect').TestModel} */
export const model = {
  events: [
    { type: 'COIN', cents: 100 },
    { type: 'COIN', cents: 50 },
    { type: 'COIN', cents: 51 },
  ],
  actors: { printTicket: { errors: [new Error('Out of paper')] } },
  observe: ({ context }) => ({ credit: context.credit }),
  adapter: {
    start() {
      vi.useFakeTimers();
      const rig = { payouts: [], job: null };
      rig.kiosk = new Kiosk({
        print: () => new Promise((resolve, reject) => (rig.job = { resolve, reject })),
        payOut: (cents) => rig.payouts.push({ type: 'refund', cents }),
      });
      return rig;
    },
    send({ kiosk }, event) {
      if (event.type === 'COIN') kiosk.insert(event.cents);
      if (event.type === 'CANCEL') kiosk.cancel();
      if (event.type === 'REPAIR') kiosk.repair();
    },
    wait: (_rig, ms) => vi.advanceTimersByTimeAsync(ms),
    resolve: ({ job }) => job.resolve(),
    reject: ({ job }, _actor, error) => job.reject(error),
    check({ kiosk, payouts }, { state, observed, emitted = [] }) {
      expect(kiosk.screen).toBe(state);
      expect(kiosk.credit).toBe(observed.credit);
      expect(payouts.splice(0)).toEqual(emitted);
    },
    stop: () => vi.useRealTimers(),
  },
};
