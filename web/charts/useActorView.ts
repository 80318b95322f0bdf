import { shallowRef, watch, type Ref } from 'vue';
import type { AnyActorRef, AnyMachineSnapshot, AnyStateMachine, AnyStateNode } from 'xstate';
import type { StateTimer } from '../../machines/inspection/feed';
import { transitionId } from '../../machines/tooling/transitionId';

export interface ActorView {
  readonly machine: AnyStateMachine;
  readonly active: readonly string[];
  readonly transitions: readonly string[];
  readonly timers: readonly StateTimer[];
}

/** The `after` delays that are running, as the actor's system has scheduled them. */
function timersOf(actor: AnyActorRef, nodes: readonly AnyStateNode[]): StateTimer[] {
  const scheduled = Object.values(actor.system.getSnapshot()._scheduledEvents);
  return nodes.flatMap((node) =>
    scheduled
      .filter(({ source, event }) => source === actor && node.after.some((t) => t.eventType === event.type))
      .map(({ startedAt, delay }) => ({ state: node.id, since: startedAt, dueAt: startedAt + delay })),
  );
}

/** Follows a running machine actor. Any other kind of actor has no view. */
export function useActorView(source: () => AnyActorRef | undefined): Ref<ActorView | undefined> {
  const view = shallowRef<ActorView>();
  watch(
    source,
    (actor, _previous, onCleanup) => {
      view.value = undefined;
      if (!actor) return;
      let taken: string[] = [];
      const read = (): void => {
        const { machine, status, _nodes } = (actor.getSnapshot() ?? {}) as Partial<AnyMachineSnapshot>;
        if (!machine || !_nodes) return;
        const nodes = _nodes as AnyStateNode[];
        // An ignored event takes no transition, so the last one stays lit.
        const transitions = taken.length > 0 ? taken : (view.value?.transitions ?? []);
        view.value = {
          machine,
          active: nodes.map(({ id }) => id),
          transitions,
          // A stopped actor reports its last snapshot before it cancels its delays.
          timers: status === 'active' ? timersOf(actor, nodes) : [],
        };
        taken = [];
      };
      read();
      const subscription = actor.system.inspect((event) => {
        if (event.actorRef !== actor) return;
        if (event.type === '@xstate.microstep') taken.push(...event._transitions.map(transitionId));
        if (event.type === '@xstate.snapshot') read();
      });
      onCleanup(() => subscription.unsubscribe());
    },
    { immediate: true },
  );
  return view;
}
