import { BASE, codeOf, spellNumber } from '../../../machines/protocol/digits';
import { checkWith, TABLE_SLOTS, type Packed } from '../../../machines/protocol/packed';
import type { Change } from './change';

/** Mirrors one of the client's tables, by key. */
class Table {
  readonly slots = new Map<string, number>();
  private readonly keys: string[] = [];
  private added = 0;

  add(key: string): void {
    const slot = this.added++ % TABLE_SLOTS;
    const evicted = this.keys[slot];
    if (evicted !== undefined) this.slots.delete(evicted);
    this.keys[slot] = key;
    this.slots.set(key, slot);
  }
}

/** One message, while it is being written. */
class PackedMessage {
  private digits = '';
  private literals: unknown[] | null = null;

  constructor(
    private readonly recipes: Table,
    private readonly values: Table,
    private check: number,
  ) {}

  writeChange(handle: number, { recipe, operands }: Change): void {
    this.writeNumber(handle);
    this.writeEntry(this.recipes, recipe, recipe);
    for (const operand of operands) {
      if (typeof operand === 'number') this.writeNumber(operand);
      else this.writeEntry(this.values, operand.key, operand.value);
    }
  }

  writeNumber(whole: number): void {
    spellNumber(whole, (digit) => {
      this.digits += String.fromCharCode(codeOf(digit));
      this.check = checkWith(this.check, digit);
    });
  }

  writeLiteral(value: unknown): void {
    this.writeNumber(0);
    (this.literals ??= []).push(value);
  }

  end(): Packed {
    const digits = this.digits + String.fromCharCode(codeOf(this.check));
    return this.literals ? [digits, ...this.literals] : digits;
  }

  private writeEntry(table: Table, key: string, value: unknown): void {
    const slot = table.slots.get(key);
    if (slot !== undefined) this.writeNumber(slot + 1);
    else {
      table.add(key);
      this.writeLiteral(value);
    }
  }
}

/** What the packed syncs of one connection have built up. The first is full, and the client must read every one. */
export class Packer {
  private readonly recipes = new Table();
  private readonly values = new Table();
  private readonly freeHandles: number[] = [];
  private handles = 0;
  private sent = 0;
  private now = Infinity;

  begin(exactNow: number): PackedMessage {
    const message = new PackedMessage(this.recipes, this.values, this.sent++ % BASE);
    // Rounded down, it is still a time that the server's clock has reached.
    const now = Math.floor(exactNow);
    if (now >= this.now) message.writeNumber(1 + now - this.now);
    else message.writeLiteral(now);
    this.now = now;
    return message;
  }

  takeHandle(): number {
    return this.freeHandles.pop() ?? this.handles++;
  }

  freeHandle(handle: number): void {
    this.freeHandles.push(handle);
  }
}
