import type { AnyActor, AnyMachineSnapshot } from 'xstate';
import type { ChartStep } from '../../machines/protocol/messages';
import { transitionId } from '../../machines/tooling/transitionId';

/** Reports a running actor's states at once, and then after each event. Returns the function that detaches. */
export function followChart(actor: AnyActor, report: (step: ChartStep) => void): () => void {
  const active = (): string[] => (actor.getSnapshot() as AnyMachineSnapshot)._nodes.map((node) => node.id);
  const taken: string[] = [];
  report({ active: active(), transitions: [], event: null });
  const subscription = actor.system.inspect((inspected) => {
    if (inspected.type === '@xstate.microstep') taken.push(...inspected._transitions.map(transitionId));
    if (inspected.type === '@xstate.snapshot') {
      report({ active: active(), transitions: taken.splice(0), event: inspected.event.type });
    }
  });
  return () => subscription.unsubscribe();
}
