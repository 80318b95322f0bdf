import TinyQueue from 'tinyqueue';

interface Entry<Owner> {
  readonly owner: Owner;
  readonly dueAt: number;
  readonly rank: number;
  readonly order: number;
  isReplaced: boolean;
}

const earliestFirst = <Owner>(a: Entry<Owner>, b: Entry<Owner>): number =>
  a.dueAt - b.dueAt || a.rank - b.rank || a.order - b.order;

/** One deadline an owner, earliest first. Ties fire in the order in which they were set, the urgent ones first. */
export class Deadlines<Owner> {
  private heap = new TinyQueue<Entry<Owner>>([], earliestFirst);
  private readonly current = new Map<Owner, Entry<Owner>>();
  private order = 0;

  get size(): number {
    return this.current.size;
  }

  set(owner: Owner, dueAt: number | null, isUrgent = false): void {
    const before = this.current.get(owner);
    if ((before?.dueAt ?? null) === dueAt) return;
    if (before) before.isReplaced = true;
    if (dueAt === null) {
      this.current.delete(owner);
    } else {
      const entry = { owner, dueAt, rank: isUrgent ? 0 : 1, order: this.order++, isReplaced: false };
      this.current.set(owner, entry);
      this.heap.push(entry);
      this.compact();
    }
  }

  peek(): Entry<Owner> | undefined {
    let first = this.heap.peek();
    while (first?.isReplaced) {
      this.heap.pop();
      first = this.heap.peek();
    }
    return first;
  }

  takeDue(now: number): Entry<Owner> | undefined {
    const first = this.peek();
    if (!first || first.dueAt > now) return undefined;
    this.heap.pop();
    this.current.delete(first.owner);
    return first;
  }

  /** Replaced entries stay in the heap until they surface, or until they outnumber the live ones. */
  private compact(): void {
    if (this.heap.length > 2 * this.current.size + 64) {
      this.heap = new TinyQueue([...this.current.values()], earliestFirst);
    }
  }
}
