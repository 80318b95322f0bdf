import { assign, emit, fromPromise, setup } from 'xstate';

/** A ticket kiosk. It takes coins, prints a ticket, and gives the money back if it cannot. */
export const kioskMachine = setup({
  guards: {
    paidInFull: ({ context }) => context.credit >= 200,
    isGenuine: ({ event }) => [50, 100].includes(event.cents),
  },
  actions: {
    addCoin: assign({ credit: ({ context, event }) => context.credit + event.cents }),
    refund: emit(({ context }) => ({ type: 'refund', cents: context.credit })),
    clearCredit: assign({ credit: 0 }),
  },
  actors: { printTicket: fromPromise(() => Promise.reject(new Error('No printer is connected.'))) },
  delays: { patience: 5000 },
}).createMachine({
  id: 'kiosk',
  context: { credit: 0 },
  initial: 'idle',
  states: {
    idle: {
      description: 'Waiting for a customer.',
      on: { COIN: { guard: 'isGenuine', target: 'paying', actions: 'addCoin' } },
    },
    paying: {
      description: 'Each coin gives the customer more time.',
      always: { guard: 'paidInFull', target: 'printing' },
      after: { patience: { target: 'idle', actions: ['refund', 'clearCredit'] } },
      on: {
        COIN: { guard: 'isGenuine', target: 'paying', reenter: true, actions: 'addCoin' },
        CANCEL: { target: 'idle', actions: ['refund', 'clearCredit'] },
      },
    },
    printing: {
      description: 'The printer is at work.',
      invoke: {
        src: 'printTicket',
        onDone: { target: 'idle', actions: 'clearCredit' },
        onError: { target: 'jammed', actions: ['refund', 'clearCredit'] },
      },
    },
    jammed: {
      description: 'Out of order until an attendant comes.',
      on: { REPAIR: 'idle' },
    },
  },
});
