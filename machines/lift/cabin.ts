import { assertEvent, assign, emit, setup } from 'xstate';
import { deadline } from '../deadline';
import type { Reason } from '../protocol/result';
import { initialCabin, type CabinContext, type CabinEvent, type CabinInput } from './cabinContext';
import { cabinGuards, pressRefusal } from './cabinGuards';
import * as updates from './cabinUpdates';
import { doorStates, doorUpdates } from './door';

export type CabinEmitted = { type: 'refused'; reason: Reason } | { type: 'teleported' };

const refuse = <R extends Reason>(reason: R): { type: 'refuse'; params: { reason: R } } => ({
  type: 'refuse',
  params: { reason },
});

export const cabinMachine = setup({
  types: {
    context: {} as CabinContext,
    events: {} as CabinEvent,
    emitted: {} as CabinEmitted,
    input: {} as CabinInput | undefined,
  },
  guards: cabinGuards,
  actions: {
    light: assign(updates.light),
    unlight: assign(updates.unlight),
    depart: assign(updates.depart),
    retarget: assign(updates.retarget),
    freeze: assign(updates.freeze),
    unfreeze: assign(updates.unfreeze),
    arrive: assign(updates.arrive),
    orderTeleport: assign(updates.orderTeleport),
    land: assign(updates.land),
    setAccess: assign(updates.setAccess),
    retune: assign(updates.retune),
    takeDuties: assign(updates.takeDuties),
    stopForCall: assign(updates.stopForCall),
    answer: assign(updates.answer),
    startOpening: assign((step) =>
      doorUpdates.opening({ context: step.context, event: { at: updates.instantOf(step) } }),
    ),
    startDwell: assign((step) => doorUpdates.dwell(step)),
    startClosing: assign((step) => doorUpdates.closing(step)),
    markShut: assign(updates.markShut),
    startHoldLimit: assign(updates.beginStop),
    notePause: assign({ operatorPaused: true }),
    clearPause: assign({ operatorPaused: false }),
    cutPower: assign({ powered: false }),
    restorePower: assign({ powered: true, now: ({ event }) => event.at }),
    hold: assign({ held: true }),
    release: assign({ held: false, now: ({ event }) => event.at }),
    announce: emit({ type: 'teleported' }),
    refuse: emit((_, { reason }: { reason: Reason }) => ({ type: 'refused' as const, reason })),
    refuseBarred: emit(({ context, event }) => {
      assertEvent(event, 'PRESS');
      return { type: 'refused' as const, reason: pressRefusal(context, event) ?? 'busy' };
    }),
  },
}).createMachine({
  id: 'cabin',
  description:
    'A lift cabin. The doors are nested, so the only way from an open door to movement is shutting it.',
  meta: {
    rules: [
      'from doors.opening or doors.open or doors.closing to moving only through doors.closing on DOORS_SHUT',
    ],
  },
  context: ({ input }) => initialCabin(input),
  initial: 'idle',
  on: {
    PRESS: [
      { guard: 'isBarred', actions: 'refuseBarred' },
      { guard: 'isSecondTimedTrip', actions: refuse('busy') },
      { guard: 'isLitAlready' },
      { actions: 'light' },
    ],
    CANCEL: [
      { guard: 'isLit', actions: 'unlight' },
      { guard: 'isKnownFloor' },
      { actions: refuse('unknown_floor') },
    ],
    TELEPORT: { actions: refuse('unknown_floor') },
    PAUSE: { actions: refuse('not_moving') },
    RESUME: { actions: refuse('not_paused') },
    POWER_OFF: { actions: 'cutPower' },
    POWER_ON: { actions: 'restorePower' },
    HOLD: { actions: 'hold' },
    RELEASE: { actions: 'release' },
    SET_ACCESS: { actions: 'setAccess' },
    RETUNE: { actions: 'retune' },
    DISPATCH: { actions: 'takeDuties' },
  },
  states: {
    idle: {
      description: 'Standing at a floor with the doors shut.',
      always: [
        { guard: 'isCalledHere', target: 'doors' },
        { guard: 'isFreeToLeave', target: 'moving' },
      ],
      on: {
        PRESS: { guard: 'isThisFloor', target: 'doors' },
        TELEPORT: { guard: 'isKnownFloor', actions: ['orderTeleport', 'land', 'announce'] },
      },
    },
    moving: {
      description: 'Between stops, with every landing door locked.',
      entry: 'depart',
      initial: 'travelling',
      on: {
        PRESS: [
          { guard: 'isTimedTrip', actions: refuse('busy') },
          { guard: 'canStopOnTheWay', actions: 'retarget' },
        ],
        DISPATCH: { guard: 'isCalledOnTheWay', actions: ['takeDuties', 'stopForCall'] },
        CANCEL: { guard: 'isTarget', actions: refuse('busy') },
        TELEPORT: {
          guard: 'isKnownFloor',
          target: 'idle',
          actions: ['orderTeleport', 'land', 'announce'],
        },
      },
      states: {
        travelling: {
          description: 'Following the leg to its target.',
          meta: deadline('ARRIVED', 'leg time'),
          on: {
            ARRIVED: [
              { guard: 'isPassing', target: '#cabin.idle', actions: ['arrive', 'markShut'] },
              { target: '#cabin.doors', actions: 'arrive' },
            ],
            PAUSE: { target: 'paused', actions: ['notePause', 'freeze'] },
            POWER_OFF: { target: 'paused', actions: ['cutPower', 'freeze'] },
          },
        },
        paused: {
          description: 'Frozen by an operator, a power cut, or both.',
          on: {
            PAUSE: { actions: 'notePause' },
            RESUME: [
              { guard: 'isOnlyOperatorPause', target: 'travelling', actions: ['clearPause', 'unfreeze'] },
              { guard: 'isOperatorPaused', actions: 'clearPause' },
            ],
            POWER_ON: { guard: 'isOnlyOutage', target: 'travelling', actions: ['restorePower', 'unfreeze'] },
          },
        },
      },
    },
    doors: {
      description: 'At a stop, with the doors in their cycle.',
      entry: ['startHoldLimit', 'answer'],
      initial: 'opening',
      on: {
        PRESS: { guard: 'isThisFloor', actions: refuse('door_hold_limit') },
        DISPATCH: { guard: 'canAnswerNow', target: '.opening', actions: ['takeDuties', 'answer'] },
        TELEPORT: { guard: 'isKnownFloor', target: '.closing', actions: 'orderTeleport' },
      },
      states: {
        ...doorStates,
        closed: { description: 'Shut. Reaching this is the only way out of the cycle.', type: 'final' },
      },
      onDone: [{ guard: 'isTeleportDue', target: 'idle', actions: ['land', 'announce'] }, { target: 'idle' }],
    },
  },
});
