import type { AnyActorRef } from 'xstate';
import type { StoredChart } from '../../../../machines/protocol/record';
import {
  delayedEvents,
  parentOf,
  scheduleEvent,
  type DelayedEvent,
} from '../../../../machines/workbench/xstateInternals';

const MAX_TIMERS = 256;

interface Timer {
  readonly delayed: DelayedEvent;
  readonly fire: () => void;
  readonly delayMs: number;
  /** Null until the world says when the step that set it took place. */
  span: { readonly since: number; readonly dueAt: number } | null;
}

export const childrenOf = (actor: AnyActorRef): Record<string, AnyActorRef | undefined> =>
  (actor.getSnapshot() as { children?: Record<string, AnyActorRef | undefined> }).children ?? {};

function pathOf(actor: AnyActorRef): string[] {
  const parent = parentOf(actor);
  if (!parent) return [];
  // A child that was spawned without an id is not listed under the one that it is given.
  const [key = actor.id] = Object.entries(childrenOf(parent)).find(([, child]) => child === actor) ?? [];
  return [...pathOf(parent), key];
}

const actorAt = (root: AnyActorRef, path: readonly string[]): AnyActorRef | undefined =>
  path.reduce<AnyActorRef | undefined>((actor, id) => actor && childrenOf(actor)[id], root);

/**
 * The clock of one chart and its children. XState's snapshots leave timers out, so here they are data: the world
 * fires each at its own time, and stores those that wait.
 */
export class Timers {
  private readonly waiting = new Set<Timer>();
  private readonly met = new WeakSet<DelayedEvent>();

  constructor(private readonly root: () => AnyActorRef) {}

  get nextDueAt(): number | null {
    return this.earliest()?.span?.dueAt ?? null;
  }

  setTimeout(fire: () => void, delayMs: number): unknown {
    if (this.waiting.size >= MAX_TIMERS) throw new RangeError(`It has over ${MAX_TIMERS} timers.`);
    if (!Number.isFinite(delayMs)) throw new RangeError(`It set a delay of ${delayMs} ms.`);
    const delayed = delayedEvents(this.root()).find((one) => !this.met.has(one));
    if (!delayed) throw new TypeError('It set a timer that sends no event, and so cannot be stored.');
    this.met.add(delayed);
    const timer = { delayed, fire, delayMs: Math.max(0, delayMs), span: null };
    this.waiting.add(timer);
    return timer;
  }

  clearTimeout(timer: Timer): void {
    this.waiting.delete(timer);
  }

  fireNext(): void {
    const timer = this.earliest();
    if (timer && this.waiting.delete(timer)) timer.fire();
  }

  /** Starts the timers that were set since the last call, and lists them all for the store. */
  settle(at: number): StoredChart['timers'] {
    return [...this.waiting].map((timer) => {
      const { id, source, target, event } = timer.delayed;
      timer.span ??= { since: at, dueAt: at + timer.delayMs };
      return { id, source: pathOf(source), target: pathOf(target), event, ...timer.span };
    });
  }

  restore(stored: StoredChart['timers']): void {
    for (const { id, event, since, dueAt, ...paths } of stored) {
      const [source, target] = [actorAt(this.root(), paths.source), actorAt(this.root(), paths.target)];
      if (!source || !target) continue;
      scheduleEvent({ id, source, target, event }, dueAt - since);
      const timer = [...this.waiting].at(-1);
      if (timer) timer.span = { since, dueAt };
    }
  }

  /** Of equals, the one that was set first. */
  private earliest(): Timer | undefined {
    let first: Timer | undefined;
    for (const timer of this.waiting)
      if (timer.span && timer.span.dueAt < (first?.span?.dueAt ?? Infinity)) first = timer;
    return first;
  }
}
