import type { LiftSnapshot } from '../../../machines/protocol/lift';

/** How long a choice waits for another step or digit before its button is pressed. */
const SETTLE_MS = 900;

/** The cabin panel's floor that the player is choosing, by stepping or by typing its number. */
export class FloorChoice {
  floor: number | null = null;
  private typed = '';
  private dueAt = Infinity;

  step({ floors, activeFloor }: LiftSnapshot, now: number): void {
    const index = floors.findIndex(({ floor }) => floor === (this.floor ?? activeFloor));
    this.floor = floors[(index + 1) % floors.length]?.floor ?? null;
    [this.typed, this.dueAt] = ['', now + SETTLE_MS];
  }

  type(character: string, { floors }: LiftSnapshot, now: number): void {
    const typed = (this.typed += character);
    const mayGoOn = floors.some(({ floor }) => String(floor).startsWith(typed) && String(floor) !== typed);
    this.floor = /^-?\d+$/.test(typed) ? Number(typed) : null;
    this.dueAt = mayGoOn ? now + SETTLE_MS : now;
  }

  /** The floor to press, once. */
  takeSettled(now: number): number | null {
    if (now < this.dueAt) return null;
    const { floor } = this;
    this.clear();
    return floor;
  }

  clear(): void {
    [this.floor, this.typed, this.dueAt] = [null, '', Infinity];
  }
}
