import { createActor, type AnyMachineSnapshot, type AnyStateMachine } from 'xstate';
import { compartmentMachine } from '../../../../machines/compartment/compartment';
import type { DeadlineMeta, Timing } from '../../../../machines/deadline';
import { cabinMachine } from '../../../../machines/lift/cabin';
import { initialCabin, type CabinContext } from '../../../../machines/lift/cabinContext';
import { doorMachine } from '../../../../machines/lift/door';
import { DEFAULT_PROFILE } from '../../../../machines/lift/profile';
import { serviceMachine } from '../../../../machines/service/service';
import type { ServiceContext } from '../../../../machines/service/serviceSetup';
import { transitionId } from '../../../../machines/workbench/transitionIds';
import type { Move, Position } from './position';
import { activeNodes, enabledTransitions } from '../../../../machines/workbench/xstateInternals';

interface Sample {
  readonly label: string;
  readonly event: { readonly type: string; readonly floor?: number; readonly [field: string]: unknown };
}

interface Model {
  readonly machine: AnyStateMachine;
  readonly input?: object;
  readonly samples: readonly Sample[];
  readonly facts?: (snapshot: AnyMachineSnapshot) => string;
}

/** Each click comes this long after the last, or half way to a deadline that is nearer. */
const CLICK_GAP_MS = 500;

const CAPACITY = 8;
/** With these settings every state can be reached. */
const SANDBOX_PROFILE = { ...DEFAULT_PROFILE, doorNudgeMs: 5000, holdOnOverload: true };

const sample = (type: string, fields: object = {}, note = ''): Sample => ({
  label: `${type} ${note}`.trim(),
  event: { type, ...fields },
});

function cabinFacts(snapshot: AnyMachineSnapshot): string {
  const { floor, target, requested, powered, held, locked } = snapshot.context as CabinContext;
  return [
    target === null ? `At floor ${floor}` : `From floor ${floor} to ${target}`,
    requested.length > 0 && `lit: ${requested.join(', ')}`,
    !powered && 'no power',
    held && 'held',
    locked && 'locked',
  ]
    .filter(Boolean)
    .join(' · ');
}

function serviceFacts(snapshot: AnyMachineSnapshot): string {
  const { alarmFloor, holder } = snapshot.context as ServiceContext;
  return [alarmFloor !== null && 'alarm on', holder !== null && `held by ${holder}`]
    .filter(Boolean)
    .join(' · ');
}

/** As much of a lift as the service's guards read. */
const liftAt = (activeFloor: number, state: string, requested: number[]): object => ({
  activeFloor,
  state,
  requested,
  flags: { powered: true },
});

const MODELS = {
  cabin: {
    machine: cabinMachine,
    input: { profile: SANDBOX_PROFILE, capacity: CAPACITY },
    facts: cabinFacts,
    samples: [
      ...initialCabin().stops.flatMap(({ floor }) => [
        sample('PRESS', { floor, byPlayer: true }),
        sample('PRESS', { floor, travelMs: 5000 }, '(timed)'),
        sample('CANCEL', { floor }),
        sample('TELEPORT', { floor }),
        sample('DIVERT', { floor }),
      ]),
      ...['PAUSE', 'RESUME', 'POWER_OFF', 'POWER_ON', 'HOLD', 'RELEASE'].map((type) => sample(type)),
      sample('SET_ACCESS', { locked: true }, '(lock)'),
      sample('SET_ACCESS', { locked: false }, '(unlock)'),
      sample('RETUNE', { profile: SANDBOX_PROFILE }),
      ...['STOP', 'CLEAR', 'CLOSE_DOORS'].map((type) => sample(type)),
      ...['HOLD_DOORS', 'OBSTRUCT'].flatMap((type) => [
        sample(type, { value: true }, '(on)'),
        sample(type, { value: false }, '(off)'),
      ]),
      sample('DISPATCH', { load: CAPACITY + 1, full: true }, '(overload)'),
      sample('DISPATCH', { load: 0, full: false }, '(empty)'),
      sample('SUPERVISE', { restrictions: ['waitsOpen'] }, '(wait open)'),
      sample('SUPERVISE', { restrictions: [] }, '(normal)'),
    ],
  },
  service: {
    machine: serviceMachine,
    facts: serviceFacts,
    samples: [
      ...['NORMAL', 'INDEPENDENT', 'FIREFIGHTER', 'OUT_OF_SERVICE', 'ALL_CLEAR'].map((type) => sample(type)),
      ...['robot', 'porter'].flatMap((holder) => [
        sample('RESERVE', { holder }, `(${holder})`),
        sample('RELEASE', { holder }, `(${holder})`),
      ]),
      sample('ALARM', { floor: 1 }),
      sample('lift.changed', { lift: liftAt(1, 'open', []) }, '(home)'),
      sample('lift.changed', { lift: liftAt(0, 'moving', [1]) }, '(on its way)'),
      sample('lift.refused', { reason: 'unpowered' }),
      sample('lift.asked', { command: { do: 'call' }, sender: { id: 'visitor', role: 'player' } }, '(call)'),
    ],
  },
  door: { machine: doorMachine, samples: [sample('PRESS')] },
  compartment: {
    machine: compartmentMachine,
    samples: [
      sample('TOGGLE', { parked: true }, '(parked)'),
      sample('TOGGLE', { parked: false }, '(moving)'),
    ],
  },
} satisfies Record<string, Model>;

function positionOf(
  model: Model,
  snapshot: AnyMachineSnapshot,
  now: number,
  last: Pick<Position, 'taken' | 'outcome'>,
): Position {
  const nodes = activeNodes(snapshot);
  const dueAt = (snapshot.context as Timing).dueAt ?? Infinity;

  function moveOf({ label, event }: Sample, at: number): Move {
    const steps: string[][] = [];
    const refusals: string[] = [];
    const copy = createActor(model.machine, {
      snapshot,
      inspect(seen) {
        if (seen.type === '@xstate.microstep') steps.push(enabledTransitions(seen).map(transitionId));
      },
    });
    copy.on('refused', ({ reason }: { reason: string }) => refusals.push(`was refused: ${reason}`));
    copy.start().send({ ...event, at });
    const after = copy.getSnapshot() as AnyMachineSnapshot;
    // Time passes only by a click, so no delay may be left running.
    copy.stop();
    const taken = steps.flat();
    const name = event.floor === undefined ? label : `${label} ${event.floor}`;
    const outcome = `${name} ${refusals[0] ?? (taken.length > 0 ? 'was taken' : 'was ignored')}.`;
    const play = (): Position => positionOf(model, after, at, { taken, outcome });
    return { label, floor: event.floor, transitions: steps[0] ?? [], play };
  }

  return {
    ...last,
    active: nodes.map(({ id }) => id),
    facts: model.facts?.(snapshot) ?? '',
    moves: () => [
      ...nodes
        .flatMap(({ meta }) => (meta as Partial<DeadlineMeta> | undefined)?.deadline ?? [])
        .map(({ event }) => moveOf(sample(event), dueAt)),
      ...nodes
        .flatMap(({ after }) => after)
        .map(({ eventType, delay }) =>
          moveOf({ label: `after ${String(delay)}`, event: { type: eventType as string } }, now),
        ),
      ...model.samples.map((one) => moveOf(one, Math.min(now + CLICK_GAP_MS, (now + dueAt) / 2))),
    ],
  };
}

/**
 * A sandbox that runs one of our machines. It gets to the given states by the shortest run of events, so
 * that its context is one that the machine can really have there.
 */
export function realSandbox(name: keyof typeof MODELS, startIn: readonly string[]): Position {
  const model: Model = MODELS[name];
  const untouched = { taken: [], outcome: '' };
  const initial = positionOf(
    model,
    createActor(model.machine, { input: model.input }).getSnapshot() as AnyMachineSnapshot,
    0,
    untouched,
  );
  const found = new Map([[initial.active.join(), initial]]);
  for (const position of found.values()) {
    if (startIn.every((id) => position.active.includes(id))) return { ...position, ...untouched };
    for (const next of position.moves().map(({ play }) => play())) {
      if (!found.has(next.active.join())) found.set(next.active.join(), next);
    }
  }
  return initial;
}
