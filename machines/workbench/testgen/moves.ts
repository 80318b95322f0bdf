import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import type { ChartGraph } from '../graph';
import { askModel, checkEvents } from './checkModel';
import type { ActorSamples, Move, TestModel } from './model';
import { runningChildren, type Situation } from './simulator';
import { matchesEvent } from '../transitionIds';
import { activeNodes } from '../xstateInternals';

/** A move, with the event type that it sets off and whether we had to make up its data. */
export interface Option {
  readonly type: string;
  readonly move: Move;
  readonly bare: boolean;
}

/** Lists what can happen next in a situation. */
export class Moves {
  /** Set when a type that was tried bare turned out to have samples, which makes the search so far void. */
  stale = false;
  private readonly descriptors: readonly string[];
  private readonly sampled = new Set<string>();
  private readonly triedBare = new Set<string>();

  constructor(
    graph: ChartGraph,
    private readonly model: TestModel,
  ) {
    const events = graph.transitions.map(({ event }) => event);
    this.descriptors = [...new Set(events.filter((event) => event !== '' && !event.startsWith('xstate.')))];
  }

  hasSample(descriptor: string): boolean {
    return this.sampled.has(descriptor);
  }

  /** With `pauses`, time may also pass until just before the next timer, so that later timers overtake none. */
  from(situation: Situation, pauses = false): Option[] {
    const { snapshot, timers } = situation;
    if (snapshot.status !== 'active') return [];
    const nodes = activeNodes(snapshot);
    const heard = nodes.flatMap((node) => [...node.transitions.keys()]);
    const isHeard = ({ type }: Option): boolean => heard.some((descriptor) => matchesEvent(descriptor, type));
    // The guard of an `always` transition sees every event, also one that no state handles.
    const hearsAll = nodes.some((node) => node.always?.length);
    const samples = this.samples(snapshot).filter((option) => hearsAll || isHeard(option));
    const [timer] = timers;
    const waitsMs = timer ? [timer.dueInMs, ...(pauses && timer.dueInMs > 1 ? [timer.dueInMs - 1] : [])] : [];
    return [
      ...samples,
      ...this.bareEvents(heard),
      ...this.endings(situation).filter(isHeard),
      ...waitsMs.map((waitMs) => ({ type: timer?.event.type ?? '', move: { waitMs }, bare: false })),
    ];
  }

  private samples(snapshot: AnyMachineSnapshot): Option[] {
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

  private bareEvents(heard: readonly string[]): Option[] {
    return this.descriptors
      .filter((descriptor) => !this.sampled.has(descriptor) && heard.includes(descriptor))
      .map((descriptor) => {
        this.triedBare.add(descriptor);
        const type = descriptor.replace(/(^|\.)\*$/, '$1anyOtherEvent');
        return { type, move: { send: { type } }, bare: true };
      });
  }

  private endings(situation: Situation): Option[] {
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
