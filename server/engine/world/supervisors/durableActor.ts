import {
  createActor,
  type AnyActor,
  type AnyActorRef,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type InspectionEvent,
  type Snapshot,
} from 'xstate';
import type { StoredChart } from '../../../../machines/protocol/record';
import { activeNodes } from '../../../../machines/workbench/xstateInternals';
import { childrenOf, Timers } from './timers';

const MAX_STORED_CHARACTERS = 64 * 1024;
/** In one step, with its children's. More is taken for a loop. */
const MAX_TRANSITIONS = 1000;

/** The active states of a chart and its children, with their delays and invocations. */
function shapeOf(actor: AnyActorRef): unknown {
  const states = activeNodes(actor.getSnapshot()).map(({ id, after, invoke }) =>
    [
      id,
      ...after.map(({ eventType }) => eventType as string),
      ...(invoke as { id: string }[]).map((one) => one.id),
    ].join(' '),
  );
  const children = Object.entries(childrenOf(actor)).flatMap(([id, child]) =>
    child ? [[id, shapeOf(child)]] : [],
  );
  return [states.sort(), ...children];
}

/** XState's production build would store such a child without complaint, and then fail to restore it. */
function checkNamed(actor: AnyActorRef): void {
  for (const child of Object.values(childrenOf(actor))) {
    if (!child) continue;
    if (typeof child.src !== 'string')
      throw new TypeError('It spawned an actor that cannot be stored. Name it in setup({ actors }).');
    checkNamed(child);
  }
}

/** A running XState machine that can be stored after every step, and goes on from there, timers included. */
export class DurableActor {
  readonly actor: AnyActor;
  readonly timers = new Timers(() => this.actor);
  /** As of its last step. It stays the same object until something changes. */
  stored: StoredChart | null = null;
  private storedJson = '';
  private emitted: AnyEventObject[] = [];
  private transitions = 0;
  private isStepping = true;

  /** `onStirred` says that it has moved by itself, as when a promise ends. The next step takes that in. */
  constructor(
    machine: AnyStateMachine,
    from: { readonly input?: unknown; readonly snapshot?: unknown },
    private readonly onStirred: () => void,
  ) {
    this.actor = createActor(machine, {
      input: from.input,
      // XState edits the snapshot that it restores.
      snapshot:
        from.snapshot === undefined
          ? undefined
          : (JSON.parse(JSON.stringify(from.snapshot)) as Snapshot<unknown>),
      clock: this.timers,
      inspect: (event) => this.watch(event),
    });
    // Without a listener XState throws an error again from a timer, at the whole process.
    this.actor.subscribe({
      error: () => {
        if (!this.isStepping) onStirred();
      },
    });
  }

  /** Null if the machine has changed too much to go on from there. No action runs again. */
  static restore(machine: AnyStateMachine, stored: StoredChart, onStirred: () => void): DurableActor | null {
    const restored = new DurableActor(machine, { snapshot: stored.snapshot }, onStirred);
    if (restored.snapshot.status === 'error' || JSON.stringify(shapeOf(restored.actor)) !== stored.shape)
      return null;
    // Between its start and its first event: a callback may answer as it starts, and so cancel a timer.
    const starting = restored.actor.subscribe({
      next: () => {
        starting.unsubscribe();
        restored.timers.restore(stored.timers);
      },
      error: () => undefined,
    });
    restored.actor.start();
    [restored.stored, restored.isStepping] = [stored, false];
    restored.storedJson = JSON.stringify([stored.snapshot, stored.timers]);
    return restored;
  }

  get snapshot(): AnyMachineSnapshot {
    return this.actor.getSnapshot() as AnyMachineSnapshot;
  }

  /** Since its last step, or since it was restored. */
  get hasMoved(): boolean {
    return this.transitions > 0 || this.emitted.length > 0 || this.snapshot.status === 'error';
  }

  /** Does the work as of that instant, and returns what the chart emitted. Throws if the chart has failed. */
  step(at: number, work: (running: this) => void): AnyEventObject[] {
    this.isStepping = true;
    try {
      work(this);
      if (this.snapshot.status === 'error') throw this.snapshot.error;
      checkNamed(this.actor);
      this.keep(this.actor.getPersistedSnapshot(), this.timers.settle(at));
      return this.emitted;
    } finally {
      [this.emitted, this.transitions, this.isStepping] = [[], 0, false];
    }
  }

  stop(): void {
    this.isStepping = true;
    // XState stops the children of an actor that ends, but not those of one that has thrown.
    const orphans = this.snapshot.status === 'error' ? Object.values(childrenOf(this.actor)) : [];
    for (const child of orphans)
      if ((child?.getSnapshot() as Snapshot<unknown> | undefined)?.status === 'active')
        child?.send({ type: 'xstate.stop' });
    this.actor.stop();
  }

  private keep(...parts: [snapshot: unknown, timers: unknown]): void {
    const json = JSON.stringify(parts);
    if (json === this.storedJson) return;
    if (json.length > MAX_STORED_CHARACTERS)
      throw new RangeError(
        `Its context and timers are over the limit of ${MAX_STORED_CHARACTERS} characters.`,
      );
    const [snapshot, timers] = JSON.parse(json) as [unknown, StoredChart['timers']];
    this.storedJson = json;
    this.stored = { snapshot, shape: JSON.stringify(shapeOf(this.actor)), timers };
  }

  private watch(event: InspectionEvent): void {
    if (event.type === '@xstate.actor') {
      (event.actorRef as AnyActor).on('*', (emitted: AnyEventObject) => {
        if (this.emitted.length <= MAX_TRANSITIONS) this.emitted.push(emitted);
        if (!this.isStepping) this.onStirred();
      });
    } else if (event.type === '@xstate.microstep' && ++this.transitions > MAX_TRANSITIONS) {
      // XState is in the middle of the transition, so this ends the actor as its own error would.
      throw new RangeError(`It took over ${MAX_TRANSITIONS} transitions without coming to rest.`);
    } else if (event.type === '@xstate.snapshot' && !this.isStepping) this.onStirred();
  }
}
