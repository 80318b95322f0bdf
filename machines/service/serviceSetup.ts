import { assertEvent, assign, setup } from 'xstate';
import type { Restriction } from '../lift/restrictions';
import type { Command } from '../protocol/command';
import type { LiftSnapshot } from '../protocol/lift';
import { command, refuse, type LiftEvent } from './vocabulary';

export const DEFAULT_LEASE_MS = 60_000;

export interface ServiceContext {
  /** Where the alarm sends the lift, or null while there is none. */
  readonly alarmFloor: number | null;
  readonly holder: string | null;
  readonly leaseMs: number;
}

export type ServiceOrder =
  | { readonly type: 'NORMAL' }
  | { readonly type: 'INDEPENDENT' }
  | { readonly type: 'FIREFIGHTER' }
  | { readonly type: 'OUT_OF_SERVICE' }
  | { readonly type: 'RESERVE'; readonly holder: string; readonly leaseMs?: number | undefined }
  | { readonly type: 'RELEASE'; readonly holder: string }
  | { readonly type: 'ALARM'; readonly floor: number }
  | { readonly type: 'ALL_CLEAR' };

export type ServiceEvent = ServiceOrder | LiftEvent;

interface Step {
  readonly context: ServiceContext;
  readonly event: ServiceEvent;
}

type Guard = (step: Step) => boolean;

export const recallFloorOf = (lift: Pick<LiftSnapshot, 'recallFloor' | 'initialFloor'>): number =>
  lift.recallFloor ?? lift.initialFloor;

const isAskedTo =
  (...verbs: Command['do'][]): Guard =>
  ({ event }) =>
    event.type === 'lift.asked' && verbs.includes(event.command.do);

const ofLift =
  (test: (lift: LiftSnapshot, alarmFloor: number | null) => boolean): Guard =>
  ({ context, event }) =>
    'lift' in event && test(event.lift, context.alarmFloor);

const isHome = ({ activeFloor, state }: LiftSnapshot, floor: number | null): boolean =>
  activeFloor === floor && (state === 'opening' || state === 'open');

/** The names that the service's chart uses. */
export const serviceSetup = setup({
  types: { context: {} as ServiceContext, events: {} as ServiceEvent, tags: {} as Restriction },
  delays: { lease: ({ context }) => context.leaseMs },
  guards: {
    isAlarmOn: ({ context }) => context.alarmFloor !== null,
    isSameAlarm: ({ context, event }) => event.type === 'ALARM' && event.floor === context.alarmFloor,
    isHolder: ({ context, event }) => 'holder' in event && event.holder === context.holder,
    isCall: isAskedTo('call'),
    isPress: isAskedTo('call', 'goto'),
    wouldDisturbRecall: (step) =>
      isAskedTo('call', 'goto', 'divert', 'cancel', 'clear')(step) ||
      (step.event.type === 'lift.asked' && step.event.command.do === 'holdDoors' && step.event.command.value),
    isOthersPress: (step) =>
      isAskedTo('call', 'goto', 'divert')(step) &&
      step.event.type === 'lift.asked' &&
      ['player', 'scope'].includes(step.event.sender.role) &&
      step.event.sender.id !== step.context.holder,
    isHome: ofLift(isHome),
    hasLeftHome: ofLift((lift, floor) => !isHome(lift, floor)),
    isAstray: ofLift(({ requested }, floor) => !requested.some((lit) => lit === floor)),
    hasOtherStops: ofLift(({ requested }) => requested.length > 1),
    isPowered: ofLift(({ flags }) => flags.powered),
    lacksFloor: ({ event }) => event.type === 'lift.refused' && event.reason === 'unknown_floor',
  },
  actions: {
    noteAlarm: assign(({ event }) => {
      assertEvent(event, 'ALARM');
      return { alarmFloor: event.floor };
    }),
    useOwnFloor: assign(({ event }) => {
      assertEvent(event, 'lift.refused');
      return { alarmFloor: recallFloorOf(event.lift) };
    }),
    forgetAlarm: assign({ alarmFloor: null }),
    noteLease: assign(({ event }) => {
      assertEvent(event, 'RESERVE');
      return { holder: event.holder, leaseMs: event.leaseMs ?? DEFAULT_LEASE_MS };
    }),
    forgetHolder: assign({ holder: null }),
    dropFloors: command({ do: 'clear' }),
    dropDoorHold: command({ do: 'holdDoors', value: false }),
    sendHome: command(({ context }) => ({ do: 'divert', floor: context.alarmFloor ?? 0 })),
    refuseEarly: refuse('busy', "Firefighters' service begins only once a fire recall has finished."),
    refuseCall: refuse('locked', 'The lift answers only the buttons in its cabin.'),
    refuseReserved: refuse('busy', ({ context }) => `The lift is reserved for "${context.holder ?? ''}".`),
    refuseRecall: refuse('locked', 'The fire alarm has recalled the lift.'),
    refuseAlarmOn: refuse('busy', 'The fire alarm is on. End it first.'),
    refuseFirefighter: refuse('busy', "The lift is in firefighters' service. Set it to normal first."),
    refuseOutOfService: refuse('busy', 'The lift is out of service. Set it to normal first.'),
    refuseShutDown: refuse('locked', 'The lift is out of service.'),
  },
});
