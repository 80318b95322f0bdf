import { EVENT_ID, SCALAR_STYLE, type AliasEvent, type Event, type ScalarEvent } from 'js-yaml';
import { MAX_ALIASED_VALUES, MAX_NESTING, MAX_PROBLEMS } from './limits';
import type { Path } from './problem';
import { isRecord } from './scalars';
import { TOO_DEEP, type Flaw, type Source } from './syntax';
import { quote } from './wording';

interface Entry {
  readonly value: unknown;
  /** Of the key, or of the item in a list. */
  readonly offset: number;
}

type ValueEvent = Extract<Event, { anchorStart: number }>;
type Members<Value> = Readonly<Record<string | number, Value>>;

const NOTHING = /^(|~|null|Null|NULL)$/;

const isPlain = (event: Event): event is ScalarEvent =>
  event.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.PLAIN;

/** Turns the parser's events into plain values, and remembers where each one was written. */
export class ValueReader {
  readonly flaws: Flaw[] = [];
  /** Last first, so that each is let go as it is read. They take far more memory than the values. */
  private readonly events: Event[];
  private readonly anchors = new Map<string, { value: unknown; size: number }>();
  /** For each list or map, one of the same shape that holds offsets. */
  private readonly offsets = new Map<unknown, object>();
  /** Where the latest value starts. An empty one has no place of its own. */
  private offset = 0;
  /** Values read so far, counting an alias as all that it stands for. */
  private size = 0;
  private aliasedSize = 0;

  constructor(
    private readonly source: Source,
    private readonly readPlain: (text: string) => unknown = (text) => text,
  ) {
    this.events = source.events(this.flaws).reverse();
  }

  /** The file's one document that is not blank, if there is one. */
  readRoot(): Entry | undefined {
    let root: Entry | undefined;
    while (this.events.pop()) {
      for (let event = this.next(); event; event = this.next()) {
        if (isPlain(event) && event.valueStart === event.valueEnd) continue;
        if (root)
          this.stop('A second document starts here. Remove the "---" above it, or give it its own file.');
        else root = { offset: this.offset, value: this.read(event, 1) };
      }
    }
    return root;
  }

  /** Where `path` was written under `root`, or else the nearest thing that holds it. */
  offsetOf({ value, offset }: Entry, [key, ...rest]: Path): number {
    const offsets = this.offsets.get(value) as Members<number> | undefined;
    if (key === undefined || !offsets || !Object.hasOwn(offsets, key)) return offset;
    return this.offsetOf({ value: (value as Members<unknown>)[key], offset: offsets[key] ?? offset }, rest);
  }

  /** The next value in the open list, map or document, or undefined at its end. */
  private next(): ValueEvent | undefined {
    const event = this.events.pop();
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return undefined;
    let start: number;
    if (event.type === EVENT_ID.ALIAS) start = event.anchorStart - 1;
    else if (event.type !== EVENT_ID.SCALAR) start = event.start;
    else start = event.valueStart - (event.style === SCALAR_STYLE.PLAIN ? 0 : 1);
    if (start >= 0) this.offset = start;
    return event;
  }

  private fail(message: string, offset = this.offset): void {
    if (this.flaws.length < MAX_PROBLEMS) this.flaws.push({ offset, message });
    else this.events.length = 0;
  }

  private stop(message: string): null {
    this.fail(message);
    this.events.length = 0;
    return null;
  }

  private read(event: ValueEvent | undefined, depth: number): unknown {
    if (!event) return null;
    if (event.type === EVENT_ID.ALIAS) return this.follow(event);
    const sizeBefore = this.size++;
    let value: unknown;
    if (event.type === EVENT_ID.SCALAR) {
      const text = this.source.textOf(event);
      if (isPlain(event)) value = NOTHING.test(text) ? null : this.readPlain(text);
      else value = text;
    } else if (depth > MAX_NESTING) value = this.stop(TOO_DEEP);
    else value = event.type === EVENT_ID.MAPPING ? this.readMap(depth) : this.readList(depth);
    if (event.anchorStart >= 0) {
      const name = this.source.slice(event.anchorStart, event.anchorEnd);
      this.anchors.set(name, { value, size: this.size - sizeBefore });
    }
    return value;
  }

  private follow({ anchorStart, anchorEnd }: AliasEvent): unknown {
    const name = this.source.slice(anchorStart, anchorEnd);
    const anchor = this.anchors.get(name);
    if (!anchor) {
      this.fail(
        `The alias ${quote(`*${name}`)} has no complete anchor above it. Define that first, or put the text in quotes.`,
      );
      return null;
    }
    this.size += anchor.size;
    this.aliasedSize += anchor.size;
    if (this.aliasedSize <= MAX_ALIASED_VALUES) return anchor.value;
    return this.stop(
      `Aliases expand to over the limit of ${MAX_ALIASED_VALUES} values. Use fewer aliases of aliases.`,
    );
  }

  private readList(depth: number): unknown[] {
    const items: unknown[] = [];
    const offsets: number[] = [];
    for (let event = this.next(); event; event = this.next()) {
      offsets.push(this.offset);
      items.push(this.read(event, depth + 1));
    }
    // A copy has none of the spare room that pushing leaves.
    const list = items.slice();
    if (list.length > 0) this.offsets.set(list, offsets.slice());
    return list;
  }

  private readMap(depth: number): object {
    const entries = new Map<string, Entry>();
    const merges: Entry[] = [];
    for (let key = this.next(); key; key = this.next()) {
      const { offset } = this;
      const read = this.read(key, depth + 1);
      const name = isPlain(key) ? this.source.textOf(key) : read;
      const event = this.next();
      if (!event) break;
      const entry = { value: this.read(event, depth + 1), offset };
      if (typeof name !== 'string')
        this.fail('A key must be text. Check the brackets and colons here.', offset);
      else if (name === '<<' && isPlain(key)) merges.push(entry);
      else if (entries.has(name))
        this.fail(`The key ${quote(name)} is given twice. Keep one of them.`, offset);
      else entries.set(name, entry);
    }
    for (const merge of merges) this.merge(merge, entries);
    // fromEntries defines its keys, so `__proto__` is a name like any other.
    const record: Record<string, unknown> = Object.fromEntries(entries);
    const offsets = { ...record };
    for (const [name, entry] of entries) [record[name], offsets[name]] = [entry.value, entry.offset];
    if (entries.size > 0) this.offsets.set(record, offsets);
    return record;
  }

  private merge({ value, offset }: Entry, into: Map<string, Entry>): void {
    for (const source of [value ?? []].flat()) {
      if (!isRecord(source)) {
        this.fail('"<<" merges maps only. Give it an alias of a map.', offset);
        return;
      }
      for (const [name, member] of Object.entries(source)) {
        if (!into.has(name))
          into.set(name, { value: member, offset: this.offsetOf({ value: source, offset }, [name]) });
      }
    }
  }
}
