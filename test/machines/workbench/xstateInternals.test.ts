import * as current from 'xstate';
import * as oldest from 'xstate5.9';
import { describe, expect, test } from 'vitest';
import { canFollow, followSystem } from '../../../machines/workbench/anyXState';
import { transitionId } from '../../../machines/workbench/transitionIds';
import {
  activeNodes,
  detachedScope,
  enabledTransitions,
  parentOf,
  prependAction,
  runningDelays,
} from '../../../machines/workbench/xstateInternals';

const KETTLE = {
  id: 'kettle',
  initial: 'cold',
  states: {
    cold: { on: { HEAT: { target: 'heating', actions: 'click' } } },
    heating: { entry: 'glow', after: { 500: 'cold' } },
  },
};

describe.each([
  ['the installed XState', current],
  ['XState 5.9, the oldest that can be followed', oldest],
])('%s', (_, { createActor, createMachine, fromCallback, SimulatedClock }) => {
  const start = (options = {}) =>
    createActor(createMachine(KETTLE), { clock: new SimulatedClock(), ...options }).start();

  test('active states include their ancestors, and an actor that is no machine has none', () => {
    expect(canFollow(start())).toBe(true);
    expect(activeNodes(start().getSnapshot()).map(({ id }) => id)).toEqual(['kettle', 'kettle.cold']);
    expect(activeNodes(createActor(fromCallback(() => {})).getSnapshot())).toEqual([]);
  });

  test('a running actor is followed until that is stopped', () => {
    const [actor, seen] = [start(), []];
    const stop = followSystem(
      actor,
      ({ type, snapshot }) => type === '@xstate.snapshot' && seen.push(snapshot.value),
    );
    actor.send({ type: 'HEAT' });
    stop();
    actor.send({ type: 'HEAT' });
    expect(seen).toEqual(['heating']);
  });

  test('a child knows its parent', () => {
    const actor = createActor(createMachine({ invoke: { id: 'child', src: createMachine({}) } })).start();
    expect(parentOf(actor.getSnapshot().children.child)).toBe(actor);
    expect(parentOf(actor)).toBeUndefined();
  });

  test('a microstep names its transitions', () => {
    const seen = [];
    const inspect = (event) => event.type === '@xstate.microstep' && seen.push(...enabledTransitions(event));
    start({ inspect }).send({ type: 'HEAT' });
    expect(seen.map(transitionId)).toEqual(['kettle.cold:HEAT:0']);
  });

  test('a delay is listed only while it runs', () => {
    const clock = new SimulatedClock();
    const actor = start({ clock });
    actor.send({ type: 'HEAT' });
    const delays = runningDelays(actor).map(({ state, since, dueAt }) => [state, dueAt - since]);
    expect(delays).toEqual([['kettle.heating', 500]]);
    clock.increment(500);
    expect(runningDelays(actor)).toEqual([]);
  });
});

// Test generation copies a user's machine into our own XState, so only that version matters here.
test('a machine runs without an actor, and hands over its actions with the added ones first', () => {
  const { createActor, createMachine } = current;
  const machine = createMachine(KETTLE);
  prependAction(machine.root.states.heating, { type: 'entered' });
  prependAction(machine.root.states.cold.transitions.get('HEAT')[0], { type: 'taken' });
  const parent = createActor(createMachine({}));
  const actions = [];
  const scope = detachedScope('kettle', createActor(machine, { parent }), ({ type }) => actions.push(type));

  const next = machine.transition(machine.getInitialSnapshot(scope), { type: 'HEAT' }, scope);

  expect(next.value).toBe('heating');
  expect(actions).toEqual(['taken', 'click', 'entered', 'glow', 'xstate.raise']);
  expect(scope.system.get('anyone')).toBe(parent);
});
