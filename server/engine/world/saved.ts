import type { Timing } from '../../../machines/deadline';
import type { CompartmentInfo, CompartmentStatus } from '../../../machines/protocol/compartment';
import type { LiftInfo, LiftStatus } from '../../../machines/protocol/lift';
import type { LiftRecord } from '../../../machines/protocol/record';
import { Compartment } from './compartment';
import { Lift } from './lift';

export interface SavedLift {
  readonly info: LiftInfo;
  readonly record: LiftRecord;
}

export interface SavedCompartment {
  readonly info: CompartmentInfo;
  readonly record: CompartmentStatus;
  readonly driver: string | null;
  readonly vehicleSpeed: number;
}

function runUntil<Status extends Timing>(
  chart: { readonly status: Status; expire(at: number): unknown },
  at: number,
): Status {
  while (chart.status.dueAt !== null && chart.status.dueAt <= at) chart.expire(chart.status.dueAt);
  return chart.status;
}

/** Where its chart would be at that instant, left alone outside any world. */
export const liftAt = ({ info, record }: SavedLift, at: number): LiftStatus =>
  runUntil(new Lift(info, record), at);

export const boxAt = ({ info, record }: SavedCompartment, at: number): CompartmentStatus =>
  runUntil(new Compartment(info, null, record), at);

/** Stored boxes by id, also indexed by lift, so that a restored lift finds its own without a search. */
export class DormantBoxes extends Map<string, SavedCompartment> {
  private readonly byLift = new Map<string | null, Set<SavedCompartment>>();

  override set(id: string, box: SavedCompartment): this {
    this.delete(id);
    this.byLift.set(box.info.lift, (this.byLift.get(box.info.lift) ?? new Set()).add(box));
    return super.set(id, box);
  }

  override delete(id: string): boolean {
    const box = this.get(id);
    if (!box) return false;
    const siblings = this.byLift.get(box.info.lift);
    if (siblings?.delete(box) && siblings.size === 0) this.byLift.delete(box.info.lift);
    return super.delete(id);
  }

  on(lift: string): Iterable<SavedCompartment> {
    return this.byLift.get(lift) ?? [];
  }
}
