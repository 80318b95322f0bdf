import { assign, createMachine, emit } from 'xstate';

export const BEAT_MS = 100;
const counting = (commandFor) => [
  assign({ count: ({ context }) => context.count + 1 }),
  emit(({ context }) => ({ type: 'command', command: commandFor(context.count) })),
];

/** Signal N flips the lock as request N would, so a count that slips from its commands shows in the revision. */
export const flipper = createMachine({
  context: { count: 0 },
  on: { FLIP: { actions: counting((count) => ({ do: 'lock', value: count % 2 === 1 })) } },
});

/** Each beat raises its lift's load and revision by 1. */
export const drum = createMachine({
  context: { count: 0 },
  initial: 'beating',
  states: {
    beating: {
      after: {
        [BEAT_MS]: {
          target: 'beating',
          reenter: true,
          actions: counting((value) => ({ do: 'load', value })),
        },
      },
    },
  },
});
