import { assign, createMachine, emit } from 'xstate';

const FRESH = { count: 0, rests: 0 };
const forward = emit({ type: 'forwarded' });
const count = assign({ count: ({ context }) => context.count + 1 });
const recount = assign({ count: 0 });
const restLonger = assign({ rests: ({ context }) => Math.min(context.rests + 1, 2) });
const works = ({ event }) => event.value;

export const machine = createMachine(
  {
    id: 'breaker',
    context: FRESH,
    initial: 'closed',
    on: { reset: '.closed' },
    states: {
      closed: {
        entry: assign(FRESH),
        on: {
          call: [
            { guard: works, actions: [forward, recount] },
            { guard: ({ context }) => context.count === 2, target: 'open', actions: forward },
            { actions: [forward, count] },
          ],
        },
      },
      open: {
        entry: recount,
        after: { rest: 'halfOpen' },
        on: { call: { actions: emit({ type: 'rejected' }) } },
      },
      halfOpen: {
        on: {
          call: [
            { guard: (now) => works(now) && now.context.count === 1, target: 'closed', actions: forward },
            { guard: works, actions: [forward, count] },
            { target: 'open', actions: [forward, restLonger] },
          ],
        },
      },
    },
  },
  { delays: { rest: ({ context }) => [10_000, 20_000, 40_000][context.rests] } },
);

export const samples = { call: [true, false] };
export const observe = (snapshot) => !snapshot.matches('open');
