import { isAlias, isMap, isScalar, isSeq, type Alias, type ParsedNode, type YAMLMap } from 'yaml';
import { MAX_ALIASED_VALUES } from './limits';
import type { Path } from './problem';
import type { Flaw } from './syntax';
import { isRecord } from './values';
import { quote } from './wording';

interface Entry {
  readonly value: unknown;
  /** Of the key, or of the item in a list. */
  readonly offset: number;
}

const NOTHING = /^(|~|null|Null|NULL)$/;

/** Turns a syntax tree into plain values, and remembers where each one was written. */
export class ValueReader {
  private readonly anchors = new Map<string, { value: unknown; size: number }>();
  private readonly entries = new Map<unknown, ReadonlyMap<string | number, Entry>>();
  /** Values read so far, counting an alias as all that it stands for. */
  private size = 0;
  private aliasedSize = 0;

  constructor(private readonly flaws: Flaw[]) {}

  read(node: ParsedNode | null): unknown {
    if (!node) return null;
    if (isAlias(node)) return this.follow(node);
    const sizeBefore = this.size++;
    let value: unknown;
    if (isMap(node)) value = this.readMap(node);
    else if (isSeq(node)) value = this.readList(node.items);
    else value = node.type === 'PLAIN' && NOTHING.test(node.source) ? null : node.source;
    if (node.anchor) this.anchors.set(node.anchor, { value, size: this.size - sizeBefore });
    return value;
  }

  /** Where `path` was written under `root`, or else the nearest thing that holds it. */
  offsetOf(root: Entry, path: Path): number {
    let entry = root;
    for (const key of path) {
      const inner = this.entries.get(entry.value)?.get(key);
      if (!inner) break;
      entry = inner;
    }
    return entry.offset;
  }

  private follow({ source, range: [offset] }: Alias.Parsed): unknown {
    if (this.aliasedSize > MAX_ALIASED_VALUES) return null;
    const anchor = this.anchors.get(source);
    if (!anchor) {
      const message = `The alias ${quote(`*${source}`)} has no complete anchor above it. Define that first, or put the text in quotes.`;
      this.flaws.push({ offset, message });
      return null;
    }
    this.size += anchor.size;
    this.aliasedSize += anchor.size;
    if (this.aliasedSize > MAX_ALIASED_VALUES) {
      const message = `Aliases expand to over the limit of ${MAX_ALIASED_VALUES} values. Use fewer aliases of aliases.`;
      this.flaws.push({ offset, message });
    }
    return anchor.value;
  }

  private readList(nodes: readonly ParsedNode[]): unknown[] {
    const entries = nodes.map((node) => ({ value: this.read(node), offset: node.range[0] }));
    const list = entries.map(({ value }) => value);
    this.entries.set(list, new Map(entries.entries()));
    return list;
  }

  private readMap(node: YAMLMap.Parsed): Record<string, unknown> {
    const entries = new Map<string | number, Entry>();
    const merges: Entry[] = [];
    for (const { key, value } of node.items) {
      const [offset] = key.range;
      const name = this.read(key) ?? (isScalar(key) ? key.source : null);
      const entry = { value: this.read(value), offset };
      if (typeof name !== 'string') {
        this.flaws.push({ offset, message: 'A key must be text. Check the brackets and colons here.' });
      } else if (name === '<<' && isScalar(key) && key.type === 'PLAIN') {
        merges.push(entry);
      } else if (entries.has(name)) {
        this.flaws.push({ offset, message: `The key ${quote(name)} is given twice. Keep one of them.` });
      } else {
        entries.set(name, entry);
      }
    }
    for (const merge of merges) this.merge(merge, entries);
    // fromEntries defines its keys, so `__proto__` is a name like any other.
    const record = Object.fromEntries([...entries].map(([name, { value }]) => [name, value]));
    this.entries.set(record, entries);
    return record;
  }

  private merge({ value, offset }: Entry, into: Map<string | number, Entry>): void {
    for (const source of [value ?? []].flat()) {
      if (!isRecord(source)) {
        this.flaws.push({ offset, message: '"<<" merges maps only. Give it an alias of a map.' });
        return;
      }
      for (const [name, entry] of this.entries.get(source) ?? []) {
        if (!into.has(name)) into.set(name, entry);
      }
    }
  }
}
