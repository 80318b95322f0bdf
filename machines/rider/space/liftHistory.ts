import type { LiftThen } from './scene';

export const HISTORY_MS = 1500;

/** The recent states of each lift, so that a cabin and its doors can be read as they were. */
export class LiftHistory {
  private readonly entries = new Map<string, { readonly from: number; readonly lift: LiftThen }[]>();

  record(lift: LiftThen, at: number): void {
    const { info } = lift;
    const known = this.entries.get(info.id) ?? [];
    const from = Math.max(at, known.at(-1)?.from ?? -Infinity);
    known.push({ from, lift });
    while ((known[1]?.from ?? Infinity) < from - 2 * HISTORY_MS) known.shift();
    this.entries.set(info.id, known);
  }

  forget(id: string): void {
    this.entries.delete(id);
  }

  ids(): Iterable<string> {
    return this.entries.keys();
  }

  /** Before the oldest state that is kept, it gives that one. */
  at(id: string, instant: number): LiftThen | undefined {
    const known = this.entries.get(id);
    return (known?.findLast(({ from }) => from <= instant) ?? known?.[0])?.lift;
  }
}
