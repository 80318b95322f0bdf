import { assign, setup } from 'xstate';
import { deadline } from '../deadline';
import { closingPhase, dwellPhase, openingPhase, shutPhase, type DoorPhase } from './doorPhase';
import { DEFAULT_PROFILE, type DoorTimes } from './profile';

/** The door's cycle. The cabin chart nests these states, and `doorMachine` runs them alone. */
export const doorStates = {
  opening: {
    description: 'Panels are moving apart.',
    meta: deadline('DOORS_OPENED', 'doorOpenMs'),
    entry: 'startOpening',
    on: {
      PRESS: { guard: 'isThisFloor', description: 'Already opening, so there is nothing to do.' },
      DOORS_OPENED: 'open',
    },
  },
  open: {
    description: 'Fully open. A press of this floor starts the dwell again.',
    meta: deadline('DWELL_OVER', 'doorDwellMs'),
    entry: 'startDwell',
    on: {
      PRESS: { guard: 'mayHoldDoors', target: 'open', reenter: true },
      DWELL_OVER: 'closing',
    },
  },
  closing: {
    description: 'Panels are moving shut. A press of this floor reverses them.',
    meta: deadline('DOORS_SHUT', 'doorCloseMs'),
    entry: 'startClosing',
    on: {
      PRESS: { guard: 'mayHoldDoors', target: 'opening' },
      DOORS_SHUT: { target: 'closed', actions: 'markShut' },
    },
  },
} as const;

export interface DoorDeadline {
  readonly type: 'DOORS_OPENED' | 'DWELL_OVER' | 'DOORS_SHUT';
  readonly at: number;
}

interface DoorContext extends DoorPhase {
  readonly profile: DoorTimes;
}

interface DoorStep {
  readonly context: DoorContext;
  readonly event: { readonly at: number };
}

/** What the door states' entry actions assign, in either chart. */
export const doorUpdates = {
  opening: ({ context, event }: DoorStep): DoorPhase => openingPhase(context, context.profile, event.at),
  dwell: ({ context, event }: DoorStep): DoorPhase => dwellPhase(context.profile, event.at),
  closing: ({ context, event }: DoorStep): DoorPhase => closingPhase(context, context.profile, event.at),
  shut: ({ event }: DoorStep): DoorPhase => shutPhase(event.at),
};

export type DoorEvent = DoorDeadline | { readonly type: 'PRESS'; readonly at: number };

type DoorInput = { readonly profile?: DoorTimes } | undefined;

/** A door with no cabin: it has one floor and nobody else waits, so every press counts. */
export const doorMachine = setup({
  types: {
    context: {} as DoorContext,
    events: {} as DoorEvent,
    input: {} as DoorInput,
  },
  guards: { isThisFloor: () => true, mayHoldDoors: () => true },
  actions: {
    startOpening: assign((step) => doorUpdates.opening(step)),
    startDwell: assign((step) => doorUpdates.dwell(step)),
    startClosing: assign((step) => doorUpdates.closing(step)),
    markShut: assign((step) => doorUpdates.shut(step)),
  },
}).createMachine({
  id: 'door',
  description: 'A sliding door that opens, dwells and closes.',
  context: ({ input }: { input: DoorInput }) => ({
    profile: input?.profile ?? DEFAULT_PROFILE,
    ...shutPhase(0),
  }),
  initial: 'closed',
  states: {
    closed: { description: 'Shut, until the next press.', on: { PRESS: 'opening' } },
    ...doorStates,
  },
});
