import { assign, emit, setup } from 'xstate';
import type { CabinContext, CabinEvent, CabinInput } from './cabinContext';
import { cabinGuards, instantOf } from './cabinGuards';
import { objectionTo, type Objection } from './cabinRefusals';
import * as updates from './cabinUpdates';
import { doorUpdates } from './door';

type CabinEmitted = ({ type: 'refused' } & Objection) | { type: 'teleported' };

/** The names that the cabin's chart uses. */
export const cabinSetup = setup({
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
    clear: assign(updates.clear),
    divert: assign(updates.divert),
    giveWay: assign(updates.giveWay),
    runOn: assign(updates.runOn),
    brake: assign(updates.brake),
    setOff: assign(updates.setOff),
    holdDoors: assign(updates.holdDoors),
    sense: assign(updates.sense),
    lockFloor: assign(updates.lockFloor),
    supervise: assign(updates.supervise),
    standOpen: assign(updates.standOpen),
    awaitNudge: assign(updates.awaitNudge),
    startNudging: assign(updates.startNudging),
    startOpening: assign((step) => ({
      nudging: false,
      ...doorUpdates.opening({ context: step.context, event: { at: instantOf(step) } }),
    })),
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
    refuse: emit((_, objection: Objection) => ({ type: 'refused' as const, ...objection })),
    refuseBarred: emit(({ context, event }) => ({
      type: 'refused' as const,
      ...(objectionTo(context, event) ?? { reason: 'busy' as const }),
    })),
  },
});
