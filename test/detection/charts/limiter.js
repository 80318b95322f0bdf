import { assign, createMachine, emit } from 'xstate';

const FRESH = { spent: 0, refusals: 0 };
const refuse = emit({ type: 'refused' });
const spend = assign(({ context, event }) => ({ spent: context.spent + event.value, refusals: 0 }));
const earn = assign({ spent: ({ context }) => context.spent - 1 });

export const machine = createMachine({
  id: 'limiter',
  context: FRESH,
  initial: 'serving',
  states: {
    serving: {
      initial: 'full',
      on: {
        ask: [
          {
            guard: ({ context, event }) => context.spent + event.value <= 4,
            actions: [spend, emit({ type: 'granted' })],
          },
          { guard: ({ context }) => context.refusals === 2, target: 'banned', actions: refuse },
          { actions: [refuse, assign({ refusals: ({ context }) => context.refusals + 1 })] },
        ],
      },
      states: {
        full: { always: { guard: ({ context }) => context.spent > 0, target: 'filling' } },
        filling: { after: { 2000: { target: 'full', actions: earn } } },
      },
    },
    banned: { entry: assign(FRESH), after: { 15_000: 'serving' }, on: { pardon: 'serving' } },
  },
});

export const samples = { ask: [1, 3] };
export const otherValues = { ask: [2, 4, 5] };
export const observe = (snapshot) => snapshot.matches('banned');
