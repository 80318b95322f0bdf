import { assign, createMachine, emit } from 'xstate';

const buzz = emit({ type: 'buzz' });
const miss = assign({ misses: ({ context }) => context.misses + 1 });
const missed =
  (times) =>
  ({ context }) =>
    context.misses === times;

export const machine = createMachine({
  id: 'safe',
  context: { misses: 0 },
  initial: 'locked',
  states: {
    locked: {
      initial: 'ready',
      on: { turnKey: 'unlocked' },
      states: {
        ready: {
          on: {
            enter: [
              { guard: ({ event }) => event.value === 4711, target: '#safe.unlocked' },
              { guard: missed(5), target: 'alarmed', actions: buzz },
              { guard: missed(2), target: 'lockedOut', actions: [buzz, miss] },
              { actions: [buzz, miss] },
            ],
          },
        },
        lockedOut: { after: { 30_000: 'ready' } },
        alarmed: { entry: emit({ type: 'alarm' }) },
      },
    },
    unlocked: { entry: assign({ misses: 0 }), after: { 5000: 'locked' }, on: { pull: 'open' } },
    open: { after: { 60_000: { actions: emit({ type: 'chime' }) } }, on: { push: 'locked' } },
  },
});

export const samples = { enter: [4711, 1234] };
export const otherValues = { enter: [0, 4710, 4712, 9999] };
export const observe = (snapshot) => ({ locked: snapshot.matches('locked'), ajar: snapshot.matches('open') });
