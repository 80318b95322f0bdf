import { deadline } from '../deadline';
import type { Reason } from '../protocol/result';
import { initialCabin } from './cabinContext';
import type { Objection } from './cabinRefusals';
import { cabinSetup } from './cabinSetup';
import { doorStates } from './door';

const refuse = (reason: Reason, message?: string): { type: 'refuse'; params: Objection } => ({
  type: 'refuse',
  params: message === undefined ? { reason } : { reason, message },
});

/** A pause or a power cut freezes the cabin wherever it is. */
const freezes = {
  PAUSE: { target: 'paused', actions: ['notePause', 'freeze'] },
  POWER_OFF: { target: 'paused', actions: ['cutPower', 'freeze'] },
} as const;

/** Doors that are kept open need no press. */
const staysOpen = { PRESS: { guard: 'isThisFloor' }, DIVERT: { guard: 'isThisFloor' } } as const;

export const cabinMachine = cabinSetup.createMachine({
  id: 'cabin',
  description:
    'A lift cabin. The doors are nested, so the only way from an open door to movement is shutting it.',
  meta: {
    rules: [
      'from doors.opening or doors.open or doors.closing to moving only through doors.closing on DOORS_SHUT',
      'from held or overloaded or waiting or obstructed or nudgeDue or nudging to moving only through doors.closing on DOORS_SHUT',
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
    CLEAR: { guard: 'hasWaitingFloors', actions: 'clear' },
    DIVERT: [{ guard: 'isBarred', actions: 'refuseBarred' }, { actions: 'divert' }],
    STOP: { actions: refuse('not_moving', 'The lift is standing, so there is nothing to stop.') },
    CLOSE_DOORS: { guard: 'isBarred', actions: 'refuseBarred' },
    HOLD_DOORS: { guard: 'changesHold', actions: 'holdDoors' },
    OBSTRUCT: { guard: 'changesObstruction', actions: 'sense' },
    SENSE: { actions: 'sense' },
    LOCK_FLOOR: [{ guard: 'isKnownFloor', actions: 'lockFloor' }, { actions: refuse('unknown_floor') }],
    SUPERVISE: { actions: 'supervise' },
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
        { guard: 'mustOpen', target: 'doors' },
      ],
      on: {
        PRESS: { guard: 'isThisFloor', target: 'doors' },
        DIVERT: { guard: 'isThisFloor', target: 'doors' },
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
          always: [
            { guard: 'mustGiveWay', actions: 'giveWay' },
            { guard: 'canRunOn', actions: 'runOn' },
            { guard: 'isOffCourse', target: 'braking' },
          ],
          on: {
            ARRIVED: [
              { guard: 'isPassing', target: '#cabin.idle', actions: ['arrive', 'markShut'] },
              { target: '#cabin.doors', actions: 'arrive' },
            ],
            STOP: [{ guard: 'isBrakingAlready' }, { target: 'braking', actions: 'notePause' }],
            ...freezes,
          },
        },
        braking: {
          description: 'Coming to rest as soon as it can, to stay there or to set off on a new leg.',
          meta: deadline('AT_REST', 'braking time'),
          entry: 'brake',
          always: { guard: 'isBrakingForTarget', target: 'travelling' },
          on: {
            AT_REST: [
              { guard: 'isOperatorPaused', target: 'paused', actions: ['setOff', 'freeze'] },
              { target: 'travelling', actions: 'setOff' },
            ],
            STOP: { actions: 'notePause' },
            RESUME: { guard: 'isOperatorPaused', actions: 'clearPause' },
            ...freezes,
          },
        },
        paused: {
          description: 'Frozen by an operator, a power cut, or both.',
          on: {
            PAUSE: { actions: 'notePause' },
            STOP: { actions: ['notePause', 'setOff', 'freeze'] },
            DIVERT: { guard: 'isAdmitted', target: 'travelling', actions: ['divert', 'setOff'] },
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
        DIVERT: [
          { guard: 'mayLeaveAtOnce', target: '.closing', actions: 'divert' },
          { guard: 'isThisFloor', actions: refuse('door_hold_limit') },
        ],
        TELEPORT: { guard: 'isKnownFloor', target: '.closing', actions: 'orderTeleport' },
      },
      states: {
        opening: {
          ...doorStates.opening,
          on: {
            ...doorStates.opening.on,
            DIVERT: staysOpen.DIVERT,
            CLOSE_DOORS: { guard: 'isAdmitted', actions: refuse('busy', 'The doors are still opening.') },
          },
        },
        open: {
          ...doorStates.open,
          always: [
            { guard: 'isHeld', target: 'held' },
            { guard: 'isOverloaded', target: 'overloaded' },
            { guard: 'isObstructed', target: 'obstructed' },
            { guard: 'isWaiting', target: 'waiting' },
          ],
          on: {
            ...doorStates.open.on,
            DIVERT: doorStates.open.on.PRESS,
            CLOSE_DOORS: { guard: 'isAdmitted', target: 'closing' },
          },
        },
        held: {
          description: 'Held open by a command, with no limit.',
          entry: 'standOpen',
          always: { guard: 'isNotHeld', target: 'open' },
          on: staysOpen,
        },
        overloaded: {
          description: 'Open, with a buzzer, until the load falls.',
          entry: 'standOpen',
          always: { guard: 'isNotOverloaded', target: 'open' },
          on: staysOpen,
        },
        waiting: {
          description: 'Kept open by the service or a script, until a floor is pressed.',
          entry: 'standOpen',
          always: [
            { guard: 'isSentOff', target: 'closing' },
            { guard: 'isNotWaiting', target: 'open' },
          ],
          on: staysOpen,
        },
        obstructed: {
          description: 'Open, because something is in the doorway.',
          entry: 'standOpen',
          always: [
            { guard: 'isNotObstructed', target: 'open' },
            { guard: 'mayNudge', target: 'nudgeDue' },
          ],
          on: staysOpen,
        },
        nudgeDue: {
          description: 'Obstructed while another floor waits.',
          meta: deadline('NUDGE', 'doorNudgeMs'),
          entry: 'awaitNudge',
          always: { guard: 'mayNotNudge', target: 'obstructed' },
          on: { ...staysOpen, NUDGE: 'nudging' },
        },
        nudging: {
          description:
            'Closing at half speed with a buzzer, in spite of the obstruction. It ends as any closing does.',
          meta: deadline('NUDGED', 'twice doorCloseMs'),
          entry: 'startNudging',
          always: { guard: 'mustReopen', target: 'opening' },
          on: { NUDGED: 'closing' },
        },
        closing: {
          ...doorStates.closing,
          always: { guard: 'mustReopen', target: 'opening' },
          on: { ...doorStates.closing.on, DIVERT: doorStates.closing.on.PRESS },
        },
        closed: { description: 'Shut. Reaching this is the only way out of the cycle.', type: 'final' },
      },
      onDone: [{ guard: 'isTeleportDue', target: 'idle', actions: ['land', 'announce'] }, { target: 'idle' }],
    },
  },
});
