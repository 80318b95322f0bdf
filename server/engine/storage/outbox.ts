import type { Shown } from '../world/view';
import type { Entity } from '../world/entity';

/**
 * What a write made of a change. An `implied` one was not written, but follows from what the store holds, as the
 * arrival of a stored trip does. A restart would make it again, so it may be shown.
 */
export type Fate = 'stored' | 'implied' | 'takenBack';

/**
 * Holds the news of changes, in order, until the next write. A write that fails empties it too, so however long
 * the store is failing, it holds no more than the changes between two writes.
 */
export class Outbox {
  private waiting: ((fate: Fate) => void)[] = [];
  /** From this place on, a failed write takes the changes back. */
  private undoableFrom: number | null = null;

  /** Without `askForWrite` there is no store to wait for. */
  constructor(private askForWrite: (() => void) | null) {}

  get size(): number {
    return this.waiting.length;
  }

  /** `tell` may run in the middle of a step or a commit, so it must only pass the news on. */
  hold(tell: (fate: Fate) => void): void {
    if (!this.askForWrite) tell('stored');
    else if (this.waiting.push(tell) === 1) this.askForWrite();
  }

  /** Gives `tell` the entity as it is now, unless this change is taken back. */
  show(entity: Entity, tell: (shown: Shown) => void): void {
    const { kind, info, status, shownStatus } = entity;
    this.hold((fate) => {
      if (fate !== 'takenBack')
        tell({ kind, info, status: fate === 'stored' ? status : shownStatus } as Shown);
    });
  }

  beginUndoable(): void {
    this.undoableFrom ??= this.waiting.length;
  }

  release(isStored: boolean): void {
    const [waiting, undoableFrom] = [this.waiting, this.undoableFrom ?? Infinity];
    [this.waiting, this.undoableFrom] = [[], null];
    waiting.forEach((tell, place) =>
      tell(isStored ? 'stored' : place < undoableFrom ? 'implied' : 'takenBack'),
    );
  }

  /** No write will follow. */
  close(): void {
    this.askForWrite = null;
  }
}
