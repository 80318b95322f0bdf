// No proxy can see what a value is compared with, so that is read from the guards' source text.
// It is a guess, matched by a field's name, and a wrong one costs only a sample too many.
import type { AnyStateMachine } from 'xstate';
import { fieldsOf } from '../../describe';
import { transitionsOf, withDescendants } from '../../graph';

export type Constant = string | number | boolean;

const MAX_CONSTANTS_A_NAME = 3;
const LITERAL = String.raw`-?\d[\d_]*(?:\.\d+)?(?:e\d+)?|'[^'\\\n]{0,200}'|"[^"\\\n]{0,200}"|true\b|false\b`;
const PATH = String.raw`[A-Za-z_$][\w$]*(?:\??\.[\w$]+)*`;
const OPERAND = `(${LITERAL}|${PATH})`;
const pattern = (text: string): RegExp => new RegExp(String.raw`(?<![\w$.])${text}`, 'g');
const COMPARISON = pattern(String.raw`(typeof )?${OPERAND}\s*([<>]=?|[=!]==?)\s*${OPERAND}`);
const MEMBERSHIP = /\[([^[\]]*)\]\.includes\(([\w$.?]+)\)/g;
const DEFINITION = pattern(String.raw`([\w$]+)(?:: \w+ =|:| =)\s*(${LITERAL})`);
const COPY = pattern(String.raw`([\w$]+):\s*(?:\([^()]*\)\s*=>\s*)?\+?((?:input|event)\??\.${PATH})`);

function constantOf(text: string): Constant | undefined {
  if (/^['"]/.test(text)) return text.slice(1, -1);
  if (/^-?\d/.test(text)) return Number(text.replaceAll('_', ''));
  return text === 'true' || text === 'false' ? text === 'true' : undefined;
}

/** `age` for `context.user.age`, and `items.length` for `event.items.length`. */
const nameOf = (path: string): string => /[\w$]+(\.length)?$/.exec(path.replaceAll('?', ''))?.[0] ?? path;

/** A value on each side of a comparison, with the one that makes it true first. */
function around(value: Constant, operator: string): Constant[] {
  if (typeof value !== 'number') return [value];
  const [above, below] = [value + 1, value - 1];
  const sides = { '>=': [value, below], '>': [above, value], '<': [below, value], '<=': [value, above] };
  return new Map(Object.entries(sides)).get(operator) ?? [value, above];
}

const mirrored = (operator: string): string => operator.replace(/[<>]/, (sign) => (sign === '<' ? '>' : '<'));

function sourcesOf(guard: unknown): string[] {
  const { guards, params } = fieldsOf(guard);
  if (Array.isArray(guards)) return guards.flatMap(sourcesOf);
  return [guard, params].filter((one) => typeof one === 'function').map(String);
}

function add<Value>(lists: Map<string, Value[]>, name: string, values: readonly Value[]): void {
  lists.set(name, [...new Set([...(lists.get(name) ?? []), ...values])]);
}

/** What a machine's guards ask of each field. */
export class Comparisons {
  /** The keys of the context that guards read, and that the module gives no value. */
  readonly unsetKeys: readonly string[];
  private readonly words: ReadonlySet<string>;
  private readonly values = new Map<string, Constant[]>();
  /** For a field of the input or an event, the other names that it is stored under. */
  private readonly copies = new Map<string, string[]>();

  /** `moduleText` is the source of the machine's module, in which named constants are looked up. */
  constructor(machine: AnyStateMachine, moduleText: string) {
    const inline = withDescendants(machine.root).flatMap((node) =>
      transitionsOf(node).map(({ guard }) => guard),
    );
    const text = [...Object.values(machine.implementations.guards), ...inline].flatMap(sourcesOf).join(';\n');
    this.words = new Set(text.match(/[\w$]+/g));

    const defined = new Map<string, string[]>();
    for (const [, name = '', value = ''] of moduleText.matchAll(DEFINITION)) add(defined, name, [value]);
    for (const [, name = '', from = ''] of moduleText.matchAll(COPY)) add(this.copies, nameOf(from), [name]);
    const keys = Array.from(text.matchAll(/\bcontext\.([\w$]+)/g), ([, key = '']) => key);
    this.unsetKeys = keys.filter((key) => !defined.has(key));

    const note = (field: string, operator: string, other: string): void => {
      if (constantOf(field) !== undefined) return;
      const texts = defined.get(nameOf(other))?.slice(0, MAX_CONSTANTS_A_NAME) ?? [];
      const constants = (constantOf(other) === undefined ? texts : [other]).flatMap(
        (one) => constantOf(one) ?? [],
      );
      add(
        this.values,
        nameOf(field),
        constants.flatMap((value) => around(value, operator)),
      );
    };
    for (const [, isTypeof, left = '', operator = '', right = ''] of text.matchAll(COMPARISON)) {
      if (isTypeof) continue;
      note(left, operator, right);
      note(right, mirrored(operator), left);
    }
    for (const [, list = '', field = ''] of text.matchAll(MEMBERSHIP))
      for (const [member] of list.matchAll(pattern(OPERAND))) note(field, '===', member);
  }

  isRead(name: string): boolean {
    return this.namesOf(name).some((one) => this.words.has(one));
  }

  valuesOf(name: string, suffix: '' | '.length' = ''): Constant[] {
    return [...new Set(this.namesOf(name).flatMap((one) => this.values.get(one + suffix) ?? []))];
  }

  numbersOf(name: string, suffix: '' | '.length' = ''): number[] {
    return this.valuesOf(name, suffix).filter((value) => typeof value === 'number');
  }

  private namesOf(name: string): string[] {
    return [name, ...(this.copies.get(name) ?? [])];
  }
}
