import { setup } from 'xstate';
import type { Building } from '../../../machines/building/building';
import { command, type LiftEvent } from '../../../machines/service/vocabulary';
import type { Scripts } from '../../engine/world/supervisors/scriptLibrary';

const script = setup({
  types: { events: {} as LiftEvent },
  actions: {
    goToTop: command(({ event }) => ({ do: 'goto', floor: floorsOf(event).at(-1) ?? 0 })),
    goToBottom: command(({ event }) => ({ do: 'goto', floor: floorsOf(event).at(0) ?? 0 })),
  },
});

const floorsOf = ({ lift }: LiftEvent): number[] => lift.floors.map(({ floor }) => floor);

/** Left alone, the cabin grows bored, and goes up to look at the view. */
const demoSightseer = script.createMachine({
  id: 'demoSightseer',
  initial: 'dozing',
  on: { 'lift.refused': '.dozing' },
  states: {
    dozing: {
      after: { 15_000: 'bored' },
      on: { 'lift.doorsOpened': { target: 'dozing', reenter: true } },
    },
    bored: {
      on: {
        'lift.changed': {
          guard: ({ event }) => event.lift.state === 'idle',
          target: 'climbing',
          actions: 'goToTop',
        },
      },
    },
    climbing: { on: { 'lift.doorsOpened': 'admiringTheView' } },
    admiringTheView: { tags: 'waitsOpen', after: { 8000: 'homesick' } },
    homesick: { on: { 'lift.changed': { target: 'dozing', actions: 'goToBottom' } } },
  },
});

/** The cabin loses its nerve on every trip, and needs a moment. */
const demoNervous = script.createMachine({
  id: 'demoNervous',
  initial: 'calm',
  states: {
    calm: { on: { 'lift.departed': 'uneasy' } },
    uneasy: { after: { 1500: 'takingABreath' }, on: { 'lift.arrived': 'calm' } },
    takingABreath: {
      entry: command({ do: 'stop' }),
      after: { 4000: 'brave' },
      on: { 'lift.arrived': 'calm' },
    },
    brave: { entry: command({ do: 'resume' }), on: { 'lift.arrived': 'calm' } },
  },
});

export const DEMO_SCRIPTS: Scripts = { demoSightseer, demoNervous };

/** A building that names one of the demo's scripts gets them all, so that a copy of the demo runs as it is. */
export const withDemoScripts = (given: Scripts, { lifts }: Building): Scripts =>
  lifts.some(({ initialScript }) => Object.hasOwn(DEMO_SCRIPTS, initialScript ?? ''))
    ? { ...DEMO_SCRIPTS, ...given }
    : given;
