import { assign, emit, setup } from 'xstate';
import { deadline } from '../deadline';
import {
  DEFAULT_BOX,
  lowered,
  moveTo,
  restAt,
  STOWED,
  swungOpen,
  type BoxMotion,
  type BoxPose,
  type BoxSettings,
} from './pose';

export interface CompartmentContext extends BoxMotion {
  readonly box: BoxSettings;
}

export type CompartmentEvent = { readonly at: number } & (
  | { readonly type: 'TOGGLE'; readonly parked: boolean }
  | { readonly type: 'BOX_DOWN' | 'DOOR_OPENED' | 'DOOR_SHUT' | 'BOX_UP' }
);

type CompartmentInput = { readonly box?: BoxSettings; readonly at?: number } | undefined;

interface Step {
  readonly context: CompartmentContext;
  readonly event: CompartmentEvent;
}

const towards =
  (goal: (box: BoxSettings) => BoxPose) =>
  ({ context, event }: Step): BoxMotion =>
    moveTo(context, goal(context.box), context.box, event.at);

export const compartmentMachine = setup({
  types: {
    context: {} as CompartmentContext,
    events: {} as CompartmentEvent,
    emitted: {} as { type: 'refused'; reason: 'not_parked' },
    input: {} as CompartmentInput,
  },
  guards: { isParked: ({ event }) => event.type === 'TOGGLE' && event.parked },
  actions: {
    lowerBox: assign(towards(lowered)),
    openDoor: assign(towards(swungOpen)),
    shutDoor: assign(towards(lowered)),
    raiseBox: assign(towards(() => STOWED)),
    rest: assign(({ context, event }) => restAt(context.to, event.at)),
    refuseNotParked: emit({ type: 'refused', reason: 'not_parked' }),
  },
}).createMachine({
  id: 'compartment',
  description:
    'A box that lowers and then opens its door. One toggle drives it, and reverses it at any point.',
  context: ({ input }: { input: CompartmentInput }) => ({
    box: input?.box ?? DEFAULT_BOX,
    ...restAt(STOWED, input?.at ?? 0),
  }),
  initial: 'closed',
  states: {
    closed: {
      description: 'Stowed. Only now may the carrier move.',
      on: { TOGGLE: [{ guard: 'isParked', target: 'lowering' }, { actions: 'refuseNotParked' }] },
    },
    lowering: {
      description: 'The box is going down.',
      meta: deadline('BOX_DOWN', 'boxTravel / boxSpeed'),
      entry: 'lowerBox',
      on: { TOGGLE: 'raising', BOX_DOWN: 'doorOpening' },
    },
    doorOpening: {
      description: 'Fully down, with the door swinging open.',
      meta: deadline('DOOR_OPENED', 'doorSwing / doorSpeed'),
      entry: 'openDoor',
      on: { TOGGLE: 'doorClosing', DOOR_OPENED: { target: 'open', actions: 'rest' } },
    },
    open: {
      description: 'Down and open, until the next toggle.',
      on: { TOGGLE: 'doorClosing' },
    },
    doorClosing: {
      description: 'Fully down, with the door swinging shut.',
      meta: deadline('DOOR_SHUT', 'doorSwing / doorSpeed'),
      entry: 'shutDoor',
      on: { TOGGLE: 'doorOpening', DOOR_SHUT: 'raising' },
    },
    raising: {
      description: 'The box is going up.',
      meta: deadline('BOX_UP', 'boxTravel / boxSpeed'),
      entry: 'raiseBox',
      on: { TOGGLE: 'lowering', BOX_UP: { target: 'closed', actions: 'rest' } },
    },
  },
});
