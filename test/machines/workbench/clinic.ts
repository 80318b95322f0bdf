import { createMachine } from 'xstate';

const scanner = createMachine({
  id: 'scanner',
  initial: 'warm',
  states: { warm: { on: { SCAN: 'busy' } }, busy: {} },
});

/** Has ordered branches, a tag, nesting, a history state with an action, and an invoked machine. */
export const clinicMachine = createMachine(
  {
    id: 'clinic',
    initial: 'desk',
    states: {
      desk: {
        tags: ['open'],
        on: {
          GO: [
            { guard: 'isUrgent', target: 'care.ward.awake' },
            { guard: 'isKnown', target: 'care.back' },
            { target: 'home' },
          ],
        },
      },
      care: {
        initial: 'exam',
        states: {
          exam: {
            invoke: { id: 'scan', src: 'scanner' },
            on: { ADMIT: { target: 'ward', actions: 'note' } },
          },
          ward: {
            initial: 'awake',
            states: { awake: { on: { DOZE: 'asleep', LEAVE: '#clinic.home' } }, asleep: {} },
          },
          back: { type: 'history', exit: 'tidyUp' },
        },
      },
      home: {},
    },
  },
  { actors: { scanner } },
);

const ring = (name: string, length: number, event: string, inside = {}) => ({
  initial: `${name}0`,
  states: Object.fromEntries(
    Array.from({ length }, (_, at) => [
      `${name}${at}`,
      { ...inside, on: { [event]: `${name}${(at + 1) % length}` } },
    ]),
  ),
});

/** Four wings of twelve rooms. */
export const largeMachine = createMachine({
  id: 'large',
  ...ring('wing', 4, 'CROSS', ring('room', 12, 'NEXT')),
});
