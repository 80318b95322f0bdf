import { shallowRef, watch, type Ref } from 'vue';
import type { AnyActorRef, AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import { InputError } from '../../../machines/errors';
import type { StateTimer } from '../../../machines/workbench/inspection/feed';
import { canFollow, followSystem, TOO_OLD_TO_FOLLOW } from '../../../machines/workbench/anyXState';
import { takenTransitions } from '../../../machines/workbench/transitionIds';
import { activeNodes, enabledTransitions, runningDelays } from '../../../machines/workbench/xstateInternals';

export interface ActorView {
  readonly machine: AnyStateMachine;
  readonly active: readonly string[];
  readonly transitions: readonly string[];
  readonly timers: readonly StateTimer[];
}

/** Follows a running machine actor. Any other kind of actor has no view. */
export function useActorView(source: () => AnyActorRef | undefined): Ref<ActorView | undefined> {
  const view = shallowRef<ActorView>();
  watch(
    source,
    (actor, _previous, onCleanup) => {
      view.value = undefined;
      if (!actor) return;
      if (!canFollow(actor)) throw new InputError(TOO_OLD_TO_FOLLOW);
      let taken: string[] = [];
      const read = (): void => {
        const snapshot = actor.getSnapshot() as Partial<AnyMachineSnapshot> | undefined;
        if (!snapshot?.machine) return;
        // An ignored event takes no transition, so the last one stays lit.
        const transitions = taken.length > 0 ? taken : (view.value?.transitions ?? []);
        view.value = {
          machine: snapshot.machine,
          active: activeNodes(snapshot).map(({ id }) => id),
          transitions,
          timers: runningDelays(actor),
        };
        taken = [];
      };
      read();
      const stop = followSystem(actor, (event) => {
        if (event.actorRef !== actor) return;
        if (event.type === '@xstate.microstep') taken.push(...takenTransitions(enabledTransitions(event)));
        if (event.type === '@xstate.snapshot') read();
      });
      onCleanup(stop);
    },
    { immediate: true },
  );
  return view;
}
