import { expect } from 'vitest';
import { assign, createMachine } from 'xstate';
import { pathPlayer } from '../../../../machines/workbench/testgen/pathPlayer';

export const chart = (states, rest = {}) =>
  createMachine({ id: 'm', initial: Object.keys(states)[0], states, ...rest });
export const count = assign({ count: ({ context }) => context.count + 1 });
export const stepsOf = ({ tests }) => tests.flatMap(({ steps }) => steps);

export async function playAll(suite, machine, model = {}) {
  const play = pathPlayer({ machine, model, expect });
  for (const { steps } of suite.tests) await play(steps);
}
