import type { AnyStateMachine } from 'xstate';

type Load = () => Promise<AnyStateMachine>;

/** Our machines by their names on the command line. They load on demand, as the help needs only the names. */
export const BUILT_IN_MACHINES: ReadonlyMap<string, Load> = new Map<string, Load>([
  ['cabin', async () => (await import('../../../machines/lift/cabin')).cabinMachine],
  ['service', async () => (await import('../../../machines/service/service')).serviceMachine],
  ['door', async () => (await import('../../../machines/lift/door')).doorMachine],
  ['compartment', async () => (await import('../../../machines/compartment/compartment')).compartmentMachine],
  ['rider', async () => (await import('../../../machines/rider/life')).riderMachine],
]);
