import { command, refuse } from 'hoistway';
import { createMachine } from 'xstate';

export const vault = createMachine({
  context: ({ input }) => ({ floor: input?.floor ?? 1 }),
  initial: 'sealed',
  states: {
    sealed: {
      on: {
        CODE: [
          { guard: ({ event }) => event.digits === '007', target: 'descending' },
          { actions: refuse('locked', 'That is not the code.') },
        ],
      },
    },
    descending: {
      entry: command(({ context }) => ({ do: 'goto', floor: context.floor })),
      on: { 'lift.arrived': 'open' },
    },
    open: { after: { 60_000: 'sealed' }, on: { LOOTED: 'empty' } },
    empty: { type: 'final' },
  },
});
