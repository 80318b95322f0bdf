import type { Json } from '../workbench/inspection/feed';

const MAX_DEPTH = 8;
const MAX_ITEMS = 100;
const MAX_TEXT = 500;
/** Roughly the characters of one value's JSON. */
const MAX_SIZE = 16_000;
const LEAF_SIZE = 12;
/** Listing the keys of an object past this size is slow, so it is done once. */
const MAX_LISTED_KEYS = 10_000;

export const REDACTED = '[redacted]';

const tooWide = new WeakSet<object>();

const isActor = (value: object): value is { id: string } => 'sessionId' in value && 'getSnapshot' in value;

function take<Item>(items: Iterable<Item>): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) === MAX_ITEMS) break;
  return taken;
}

class Copier {
  private room = MAX_SIZE;
  private readonly path: object[] = [];

  constructor(private readonly hidden?: ReadonlySet<unknown>) {}

  copy(value: unknown): Json {
    this.room -= LEAF_SIZE;
    if (value === null || value === undefined) return null;
    if (typeof value === 'boolean' || (typeof value === 'number' && Number.isFinite(value))) return value;
    if (typeof value === 'function') return this.text(`[function ${value.name}]`);
    if (typeof value !== 'object') return this.text((value as string | number | bigint | symbol).toString());
    if (this.path.includes(value)) return '[circular]';
    if (this.path.length === MAX_DEPTH) return '[…]';
    this.path.push(value);
    try {
      return this.object(value);
    } catch {
      return '[unreadable]';
    } finally {
      this.path.pop();
    }
  }

  private text(text: string): string {
    const kept = text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}… ${text.length - MAX_TEXT} more` : text;
    this.room -= kept.length;
    return kept;
  }

  private object(value: object): Json {
    if (Array.isArray(value)) return this.list(value, value.length);
    if (value instanceof Map) {
      const entries = take<[unknown, unknown]>(value).map(([key, item]) => [
        key,
        this.hidden?.has(key) ? REDACTED : item,
      ]);
      return this.list(entries, value.size);
    }
    if (value instanceof Set) return this.list(value, value.size);
    if (ArrayBuffer.isView(value)) return `[${value.constructor.name} of ${value.byteLength} bytes]`;
    if (value instanceof Error) return this.text(`${value.name}: ${value.message}`);
    if (isActor(value)) return this.text(`[actor ${value.id}]`);
    if (Object.prototype.toString.call(value) === '[object Date]') return (value as Date).toJSON();
    return this.fields(value);
  }

  private list(items: Iterable<unknown>, length: number): Json {
    const copies = take(items).flatMap((item) => (this.room > 0 ? [this.copy(item)] : []));
    return copies.length < length ? [...copies, `… ${length - copies.length} more`] : copies;
  }

  private fields(value: object): Json {
    const keys = tooWide.has(value) ? null : Object.keys(value);
    if (!keys || keys.length > MAX_LISTED_KEYS) {
      tooWide.add(value);
      return `[object with over ${MAX_LISTED_KEYS} keys]`;
    }
    const entries = take(keys).flatMap((key): [string, Json][] => {
      const field = Object.getOwnPropertyDescriptor(value, key);
      // Deep in the value we stop when room runs out. At the top every key is kept, so one huge field hides no other.
      if (this.room <= 0 && this.path.length > 1) return [];
      if (field?.get) return [[this.text(key), '[getter]']];
      if (field?.value === undefined) return [];
      return [[this.text(key), this.copy(this.hidden?.has(key) ? REDACTED : field.value)]];
    });
    if (keys.length > MAX_ITEMS || (this.room <= 0 && entries.length < keys.length)) {
      entries.push(['…', `${keys.length - entries.length} more`]);
    }
    return Object.fromEntries(entries);
  }
}

/**
 * A JSON copy of any value, of bounded size, without what it holds under `hidden` keys. It runs none of the
 * value's getters and never throws.
 */
export const boundedJson = (value: unknown, hidden?: ReadonlySet<string>): Json =>
  new Copier(hidden).copy(value);
