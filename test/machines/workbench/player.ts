import { and, assign, fromPromise, not, raise, setup } from 'xstate';

/** A machine that is not ours, with one of everything that a chart can hold. */
export const playerMachine = setup({
  actors: { fetchTrack: fromPromise(async () => 'track') },
  guards: { hasTrack: () => true, isOffline: () => false, atEnd: () => false },
  actions: { report: () => {}, fade: () => {} },
}).createMachine({
  id: 'player',
  context: { tries: 0 },
  initial: 'off',
  on: { RESET: '.off', PING: { actions: { type: 'report', params: { level: 'info', times: 2 } } } },
  states: {
    off: {
      description: 'Silent <b>and</b> dark.',
      on: { POWER: 'on.resume', DEMO: { target: ['on.track.playing', 'on.volume.muted'] } },
    },
    on: {
      type: 'parallel',
      exit: 'fade',
      on: { POWER: 'off' },
      onDone: 'spent',
      states: {
        resume: { type: 'history', history: 'deep' },
        track: {
          initial: 'loading',
          states: {
            loading: {
              entry: assign({ tries: 1 }),
              invoke: { src: 'fetchTrack', onDone: 'playing', onError: 'failed' },
            },
            failed: {
              after: { 500: { guard: and(['hasTrack', not('isOffline')]), target: 'loading' } },
            },
            playing: {
              always: { guard: 'atEnd', target: 'ended' },
              on: { SEEK: { target: 'playing', reenter: true }, STOP: { actions: raise({ type: 'POWER' }) } },
            },
            ended: { type: 'final' },
          },
        },
        volume: {
          initial: 'last',
          states: {
            last: { type: 'history', target: 'loud' },
            loud: { on: { MUTE: 'muted' } },
            muted: { on: { MUTE: 'loud', BREAK: 'broken' } },
            broken: { type: 'final' },
          },
        },
      },
    },
    spent: { type: 'final' },
  },
});
