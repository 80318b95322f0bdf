import { assign, createMachine, emit } from 'xstate';

const forgive = assign({ failed: 0 });
const onStored = (target) => ({
  written: [
    { guard: ({ event }) => event.value, target, actions: forgive },
    { guard: ({ context }) => context.failed === 2, target: '#autosave.stuck' },
    { target: '#autosave.resting', actions: assign({ failed: ({ context }) => context.failed + 1 }) },
  ],
});

export const machine = createMachine({
  id: 'autosave',
  context: { failed: 0 },
  initial: 'saved',
  states: {
    saved: { on: { edit: 'editing' } },
    editing: {
      initial: 'typing',
      after: { 3500: 'writing' },
      on: { edit: '.typing', flush: 'writing' },
      states: { typing: { after: { 1000: '#autosave.writing' } } },
    },
    writing: {
      entry: emit({ type: 'write' }),
      initial: 'current',
      states: {
        current: { on: { edit: 'outdated', ...onStored('#autosave.saved') } },
        outdated: { on: onStored('#autosave.editing') },
      },
    },
    resting: { after: { 5000: 'writing' }, on: { flush: 'writing' } },
    stuck: { entry: [forgive, emit({ type: 'complaint' })], on: { edit: 'editing', flush: 'writing' } },
  },
});

export const samples = { written: [true, false] };
export const observe = (snapshot) => (snapshot.matches('saved') ? 'saved' : 'unsaved');
