import type { ChartGraph } from '../../../../machines/workbench/graph';

/** XState calls a child that was invoked without an id `0.kiosk.printing`. Its parent's chart has a better name. */
export class ChildNames {
  private readonly invokes = new Map<string | null, ChartGraph['states'][number]['invokes']>();

  learn(actor: string, chart: ChartGraph | null): void {
    const invokes = chart?.states.flatMap((state) => state.invokes) ?? [];
    if (invokes.length > 0) this.invokes.set(actor, invokes);
  }

  forget(actor: string): void {
    this.invokes.delete(actor);
  }

  nameOf(parent: string | null, id: string): string {
    const isMadeUp = /^\d+\./.test(id);
    return (isMadeUp ? this.invokes.get(parent)?.find((one) => one.id === id)?.name : undefined) ?? id;
  }
}
