import {
  createActor,
  type AnyActorRef,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
} from 'xstate';
import { listOf, quote } from '../../building/reader/wording';
import { InputError } from '../../errors';
import { actionType, fieldsOf } from '../describe';
import { FreeGuards, structureOf } from './freeGuards';
import type { GuardOutcomes, Move } from './model';
import { ENTERED, STUB, TAKEN, traced } from './traced';
import { detachedScope, type ActorScope } from '../xstateInternals';

const MAX_TRANSITIONS_A_MOVE = 10_000;

interface Timer {
  readonly id: unknown;
  readonly event: AnyEventObject;
  readonly dueInMs: number;
}

/** All that decides what a machine does next. */
export interface Situation {
  readonly snapshot: AnyMachineSnapshot;
  /** In the order that they fire. */
  readonly timers: readonly Timer[];
  /** Children that have ended. XState keeps them in the snapshot until their state is left. */
  readonly ended: readonly AnyActorRef[];
}

/** What a move did. If it threw, this is what it did until then. */
export interface Outcome extends Situation {
  readonly taken: readonly string[];
  readonly entered: readonly string[];
  readonly emitted: readonly AnyEventObject[];
  readonly fault?: { readonly error: unknown };
  /** Null unless guards are free. */
  readonly guards: FreeGuards | null;
}

export interface Child {
  readonly id: string;
  readonly src: string | null;
  readonly ref: AnyActorRef;
}

class EndlessLoop extends InputError {}

export function runningChildren({ snapshot, ended }: Situation): Child[] {
  return Object.entries(snapshot.children as Record<string, AnyActorRef | undefined>).flatMap(([id, ref]) => {
    if (!ref || ended.includes(ref)) return [];
    const named = typeof ref.src === 'string' && !ref.src.startsWith('xstate.invoke.');
    return [{ id, ref, src: named ? (ref.src as string) : null }];
  });
}

/** One move in the making. It carries out XState's own actions on timers and events, and no others. */
class Run implements Outcome {
  snapshot!: AnyMachineSnapshot;
  timers: readonly Timer[] = [];
  ended: readonly AnyActorRef[] = [];
  fault?: { error: unknown };
  readonly taken: string[] = [];
  readonly entered: string[] = [];
  readonly emitted: AnyEventObject[] = [];
  readonly mailbox: AnyEventObject[] = [];
  guards: FreeGuards | null = null;

  execute(type: string, params: unknown, self: AnyActorRef): void {
    const { to, id, sendId, delay } = fieldsOf(params);
    const event = fieldsOf(params).event as AnyEventObject;
    const toSelf = type === 'xstate.sendTo' && to === self;
    if (type === TAKEN) this.take(String(params));
    else if (type === ENTERED) this.entered.push(String(params));
    else if (type === 'xstate.emit') this.emitted.push(event);
    else if (type === 'xstate.cancel')
      this.timers = this.timers.filter((timer) => timer.id !== (sendId ?? params));
    else if ((toSelf || type === 'xstate.raise') && typeof delay === 'number')
      this.schedule(id, event, delay);
    else if (toSelf) this.mailbox.push(event);
  }

  elapse(ms: number): void {
    this.timers = this.timers.map((timer) => ({ ...timer, dueInMs: timer.dueInMs - ms }));
  }

  private schedule(id: unknown, event: AnyEventObject, delayMs: number): void {
    if (!Number.isFinite(delayMs)) return;
    // As in XState, a timer whose id is used again still fires, but can no longer be cancelled.
    const others = this.timers.map((timer) => (timer.id === id ? { ...timer, id: undefined } : timer));
    this.timers = [...others, { id, event, dueInMs: Math.max(0, delayMs) }].sort(
      (a, b) => a.dueInMs - b.dueInMs,
    );
  }

  private take(id: string): void {
    this.guards?.checkProgress(id);
    if (this.taken.push(id) <= MAX_TRANSITIONS_A_MOVE) return;
    const loop = listOf([...new Set(this.taken.slice(-MAX_TRANSITIONS_A_MOVE / 2))].sort(), 'and');
    throw new EndlessLoop(
      `The machine never comes to rest: it took ${MAX_TRANSITIONS_A_MOVE} transitions in one step, in an endless loop through ${loop}. Give its \`always\` transitions, or the events that it raises, a guard that ends the loop.`,
    );
  }
}

/** Runs a machine as a pure function of situations, on a simulated clock and without side effects. */
export class Simulator {
  private readonly machine: AnyStateMachine;
  private readonly scope: ActorScope;
  private run = new Run();

  constructor(
    machine: AnyStateMachine,
    readonly hasFreeGuards = false,
  ) {
    this.machine = traced(
      hasFreeGuards
        ? structureOf(machine, (...asked) => this.run.guards?.answer(...asked) ?? false)
        : machine,
    );
    const self: AnyActorRef = createActor(STUB, { parent: createActor(STUB) });
    self.getSnapshot = () => this.run.snapshot;
    this.scope = detachedScope(machine.id, self, ({ type, params }) =>
      this.run.execute(actionType(type), params, self),
    );
  }

  start(input: unknown, guards?: GuardOutcomes): Outcome {
    return this.attempt({}, guards, () => this.settle(this.machine.getInitialSnapshot(this.scope, input)));
  }

  move(from: Situation, move: Move): Outcome {
    const { snapshot, timers, ended } = from;
    return this.attempt({ snapshot, timers, ended }, move.guards, () => {
      if ('send' in move) this.send(move.send);
      else if ('waitMs' in move) this.wait(move.waitMs);
      else if ('resolve' in move) this.end(move.resolve, 'done', { output: move.output });
      else this.end(move.reject, 'error', { error: move.error });
    });
  }

  private attempt(from: Partial<Situation>, guards: GuardOutcomes | undefined, work: () => void): Outcome {
    this.run = Object.assign(new Run(), from);
    if (this.hasFreeGuards) this.run.guards = new FreeGuards(guards ?? {}, this.run);
    try {
      work();
    } catch (error) {
      if (error instanceof EndlessLoop) throw error;
      this.run.fault = { error };
    }
    return this.run;
  }

  private settle(first: AnyMachineSnapshot): void {
    const { run } = this;
    run.snapshot = first;
    while (run.snapshot.status === 'active') {
      const event = run.mailbox.shift();
      if (!event) return;
      run.snapshot = this.machine.transition(run.snapshot, event, this.scope);
    }
    run.timers = [];
    if (run.snapshot.status === 'error') throw run.snapshot.error;
  }

  private send(event: AnyEventObject): void {
    this.run.mailbox.push(event);
    this.settle(this.run.snapshot);
  }

  private wait(ms: number): void {
    const { run } = this;
    let leftMs = ms;
    for (let timer = run.timers[0]; timer && timer.dueInMs <= leftMs; timer = run.timers[0]) {
      leftMs -= timer.dueInMs;
      run.timers = run.timers.slice(1);
      run.elapse(timer.dueInMs);
      this.send(timer.event);
    }
    run.elapse(leftMs);
  }

  private end(name: string, how: 'done' | 'error', result: object): void {
    const running = runningChildren(this.run);
    const child = running.find(({ id }) => id === name) ?? running.find(({ src }) => src === name);
    if (!child) throw new Error(`No actor ${quote(name)} is running.`);
    const present = Object.values(this.run.snapshot.children as object);
    this.run.ended = [...this.run.ended.filter((ref) => present.includes(ref)), child.ref];
    this.send({ type: `xstate.${how}.actor.${child.id}`, actorId: child.id, ...result });
  }
}
