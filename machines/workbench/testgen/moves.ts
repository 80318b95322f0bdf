import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import type { ChartGraph } from '../graph';
import { matchesEvent } from '../transitionIds';
import { activeNodes } from '../xstateInternals';
import { askModel, checkEvents } from './checkModel';
import type { ActorSamples, Move, TestModel } from './model';
import { runningChildren, type Situation } from './simulator';

export interface Option {
  /** The type of the event that it sets off. */
  readonly type: string;
  readonly move: Move;
  /** The same for the like move in any situation, even where a sample's data depends on the situation. */
  readonly label: string;
  /** We had to make up its data. */
  readonly bare: boolean;
  /** An active state has a transition that it may set off. */
  readonly isHeard: boolean;
}

/**
 * - `heard`: what an active state listens for, and time until the next timer.
 * - `pauses`: also time until just before that timer, so that a later timer can overtake it.
 * - `all`: as `heard`, with the events that nothing listens for.
 */
export type Reach = 'heard' | 'pauses' | 'all';

/** The label of the wait until the next timer. */
export const NEXT_TIMER = 'next timer';

export const waiting = (waitMs: number, label = 'pause', type = ''): Option => ({
  ...{ type, label, bare: false, isHeard: true },
  move: { waitMs },
});

type Candidate = Omit<Option, 'label' | 'isHeard'>;

/** Lists what can happen next in a situation. */
export class Moves {
  /** Set when a type that was tried bare turned out to have samples, which makes the search so far void. */
  stale = false;
  private readonly descriptors: readonly string[];
  private readonly sampled = new Set<string>();
  private readonly triedBare = new Set<string>();

  /** Without a context no child is spawned or watched, so with `hasFreeGuards` its events are sent as any other. */
  constructor(
    graph: ChartGraph,
    private readonly model: TestModel,
    hasFreeGuards: boolean,
  ) {
    const sent = graph.transitions.filter(({ event, trigger }) =>
      event.startsWith('xstate.')
        ? hasFreeGuards && (trigger.kind === 'event' || event.startsWith('xstate.snapshot'))
        : event !== '',
    );
    this.descriptors = [...new Set(sent.map(({ event }) => event))];
  }

  /** The types of the samples that no transition takes. */
  get strays(): string[] {
    return [...this.sampled].filter((type) => !this.descriptors.some((one) => matchesEvent(one, type)));
  }

  hasSample(descriptor: string): boolean {
    return this.sampled.has(descriptor);
  }

  isPossible({ snapshot }: Situation, move: Move): boolean {
    return !askModel('impossible', () => this.model.impossible?.(snapshot, move));
  }

  from(situation: Situation, reach: Reach): Option[] {
    const { snapshot, timers } = situation;
    const isActive = snapshot.status === 'active';
    if (!isActive && reach !== 'all') return [];
    const nodes = isActive ? activeNodes(snapshot) : [];
    const heard = nodes.flatMap((node) => [...node.transitions.keys()]);
    // The guard of an `always` transition sees every event, also one that no state handles.
    const hearsAll = nodes.some((node) => node.always?.length);
    const counts = new Map<string, number>();
    const labelled = (candidate: Candidate): Option => {
      const { type } = candidate;
      counts.set(type, (counts.get(type) ?? 0) + 1);
      const isHeard = heard.some((descriptor) => matchesEvent(descriptor, type));
      return { ...candidate, isHeard, label: `${type} ${counts.get(type) ?? 0}` };
    };
    const samples = this.samples(snapshot).map(labelled);
    const bare = this.bareEvents(reach === 'all' ? this.descriptors : heard).map(labelled);
    // An actor that fails with nobody listening ends the machine, so that is no case to expect of a system.
    const endings = (isActive ? this.endings(situation) : []).map(labelled);
    const [timer] = timers;
    return [
      ...samples.filter(({ isHeard }) => isHeard || hearsAll || reach === 'all'),
      ...bare,
      ...endings.filter(({ isHeard }) => isHeard),
      ...(timer ? [waiting(timer.dueInMs, NEXT_TIMER, timer.event.type)] : []),
      ...(timer && reach === 'pauses' && timer.dueInMs > 1
        ? [waiting(timer.dueInMs - 1, 'pause', timer.event.type)]
        : []),
    ].filter(({ move }) => this.isPossible(situation, move));
  }

  private samples(snapshot: AnyMachineSnapshot): Candidate[] {
    const events = (this.model.events ?? []) as
      readonly AnyEventObject[] | ((at: AnyMachineSnapshot) => unknown);
    const given: readonly AnyEventObject[] =
      typeof events === 'function' ? checkEvents(askModel('events', () => events(snapshot))) : events;
    for (const { type } of given) {
      const covers = this.descriptors.includes(type)
        ? [type]
        : [type, ...this.descriptors.filter((one) => matchesEvent(one, type))];
      for (const descriptor of covers) {
        this.sampled.add(descriptor);
        if (this.triedBare.delete(descriptor)) this.stale = true;
      }
    }
    return given.map((send) => ({ type: send.type, move: { send }, bare: false }));
  }

  private bareEvents(wanted: readonly string[]): Candidate[] {
    return this.descriptors
      .filter((descriptor) => !this.sampled.has(descriptor) && wanted.includes(descriptor))
      .map((descriptor) => {
        this.triedBare.add(descriptor);
        const type = descriptor.replace(/(^|\.)\*$/, '$1anyOtherEvent');
        return { type, move: { send: { type } }, bare: true };
      });
  }

  private endings(situation: Situation): Candidate[] {
    const { actors = {} } = this.model;
    // A child that was spawned without an id gets a new one in every run, so no test could name it.
    const children = runningChildren(situation).filter(({ id }) => !/^x:\d+$/.test(id));
    return children.flatMap(({ id, src }) => {
      const srcTellsApart = children.filter((other) => other.src === src || other.id === src).length === 1;
      const name = src !== null && /^\d+\./.test(id) && srcTellsApart ? src : id;
      const key = [id, src].find((one) => one !== null && Object.hasOwn(actors, one));
      const { outputs, errors }: ActorSamples = (key ? actors[key] : undefined) ?? {};
      return [
        ...(outputs ?? [undefined]).map((output) => ({
          type: `xstate.done.actor.${id}`,
          move: output === undefined ? { resolve: name } : { resolve: name, output },
          bare: !outputs,
        })),
        ...(errors ?? [new Error(`${name} failed`)]).map((error) => ({
          type: `xstate.error.actor.${id}`,
          move: { reject: name, error },
          bare: !errors,
        })),
      ];
    });
  }
}
