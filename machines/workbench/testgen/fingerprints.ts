import { fieldsOf } from '../describe';
import { isDate } from './literal';

/** Reading this much new context counts as a step, so that a growing context cannot make a search slow. */
const CHARACTERS_A_STEP = 1000;

/** Gives equal values equal short names. It reads each object once, so a large unchanging context is cheap. */
export class Fingerprints {
  private characters = 0;
  private readonly byObject = new WeakMap<object, string>();
  private readonly byText = new Map<string, string>();

  /** The work done so far, in a search's steps. */
  get steps(): number {
    return Math.floor(this.characters / CHARACTERS_A_STEP);
  }

  of(value: unknown): string {
    if (typeof value === 'string') return this.shorten(JSON.stringify(value));
    if (typeof value === 'function') return 'function';
    if (typeof value !== 'object' || value === null) return String(value);
    const known = this.byObject.get(value);
    if (known !== undefined) return known;
    this.byObject.set(value, 'cycle');
    const name = this.shorten(this.spell(value));
    this.byObject.set(value, name);
    return name;
  }

  private spell(value: object): string {
    if (typeof fieldsOf(value).getSnapshot === 'function') return 'actor';
    if (isDate(value)) return `date ${value.getTime()}`;
    if (value instanceof Error) return `error ${value.message} ${this.of(Object.entries(value))}`;
    if (Array.isArray(value) || value instanceof Map || value instanceof Set) {
      return `[${Array.from(value, (item) => this.of(item)).join()}]`;
    }
    const fields = Object.entries(value).map(([key, item]) => `${key}:${this.of(item)}`);
    return `{${fields.sort().join()}}`;
  }

  private shorten(text: string): string {
    this.characters += text.length;
    const name = this.byText.get(text) ?? `#${this.byText.size}`;
    this.byText.set(text, name);
    return name;
  }
}
