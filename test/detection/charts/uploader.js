import { assign, createMachine, emit } from 'xstate';

const FRESH = { chunk: 1, retries: 0 };
const isTaken = ({ event }) => event.value === 200;
const isRefused = ({ event }) => event.value < 500 && event.value !== 429;
const again = [
  { guard: ({ context }) => context.retries === 3, target: '#uploader.failed' },
  { target: 'pausing' },
];

export const machine = createMachine(
  {
    id: 'uploader',
    context: FRESH,
    initial: 'idle',
    states: {
      idle: { entry: assign(FRESH), on: { start: 'busy' } },
      busy: {
        initial: 'sending',
        on: { cancel: 'idle' },
        states: {
          sending: {
            entry: emit({ type: 'request' }),
            after: { 8000: again },
            on: {
              answer: [
                { guard: (now) => isTaken(now) && now.context.chunk === 3, target: '#uploader.done' },
                {
                  guard: isTaken,
                  target: 'sending',
                  reenter: true,
                  actions: assign(({ context }) => ({ chunk: context.chunk + 1, retries: 0 })),
                },
                { guard: isRefused, target: '#uploader.failed' },
                ...again,
              ],
            },
          },
          pausing: {
            after: {
              pause: {
                target: 'sending',
                actions: assign({ retries: ({ context }) => context.retries + 1 }),
              },
            },
          },
        },
      },
      failed: { entry: assign({ retries: 0 }), on: { start: 'busy', cancel: 'idle' } },
      done: { entry: assign(FRESH), on: { start: 'busy' } },
    },
  },
  { delays: { pause: ({ context }) => [500, 1000, 2000][context.retries] } },
);

export const samples = { answer: [200, 404, 429, 500] };
export const otherValues = { answer: [400, 401, 428, 431, 499, 501, 503] };
export const observe = (snapshot) => (snapshot.matches('busy') ? 'busy' : snapshot.value);
