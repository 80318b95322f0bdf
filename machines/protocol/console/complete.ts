import { namesEntity } from '../../building/entityHex';
import type { Identity } from '../identity';
import { commandNamed, commandsFor } from './commands';
import { quoteWord, splitLine } from './line';
import { whole, type Choices } from './parameters';

interface Named {
  readonly id: string;
}

interface KnownLift extends Named {
  readonly engineEntity?: string | null;
  readonly bank?: string | null;
  readonly profile?: string;
  readonly floors: readonly { readonly floor: number; readonly name: string }[];
}

/** What the asking client knows of. Its snapshots fit as they are. */
export interface Known {
  readonly identity?: Identity;
  readonly lifts?: readonly KnownLift[];
  readonly compartments?: readonly Named[];
  readonly players?: readonly Named[];
}

interface Choice {
  readonly word: string;
  readonly description?: string;
}

export interface Completion extends Choice {
  /** The whole line, once this is chosen. */
  readonly line: string;
}

const idsOf = (named: readonly Named[] = []): Choice[] => named.map(({ id }) => ({ word: id }));

/** By number, and by name too once one is begun. A name that reads as a number would be taken for one. */
function floorsOf(lifts: readonly KnownLift[], typed: string): Choice[] {
  const names = new Map(
    lifts.flatMap(({ floors }) => floors.map(({ floor, name }) => [floor, name] as const)),
  );
  const numbered = [...names].map(([floor, name]) => ({ word: String(floor), description: name }));
  const named = new Map(numbered.map(({ word, description }) => [description, `Floor ${word}`]));
  return [
    ...numbered,
    ...[...named]
      .filter(([name]) => typed !== '' && whole('floor').read(name) === null)
      .map(([word, description]) => ({ word, description })),
  ];
}

const CHOICES: Record<Choices, (known: Known, subject: string, typed: string) => Choice[]> = {
  command: ({ identity }) =>
    commandsFor(identity).map(({ name, description }) => ({ word: name, description })),
  lift: ({ lifts }) => idsOf(lifts),
  compartment: ({ compartments }) => idsOf(compartments),
  player: ({ players }) => idsOf(players),
  floor: ({ lifts = [] }, subject, typed) =>
    floorsOf(
      lifts.filter(({ id, engineEntity }) => id === subject || namesEntity(subject, engineEntity)),
      typed,
    ),
  bank: ({ lifts = [] }) => [...new Set(lifts.flatMap(({ bank }) => bank ?? []))].map((word) => ({ word })),
  bankFloor: ({ lifts = [] }, subject, typed) =>
    floorsOf(
      lifts.filter(({ bank }) => bank === subject),
      typed,
    ),
  profile: ({ lifts = [] }) =>
    [...new Set(lifts.flatMap(({ profile }) => profile ?? []))].map((word) => ({ word })),
};

/** The ways to finish the word in which `line` ends, or to begin the next. */
export function complete(line: string, known: Known = {}): Completion[] {
  const words = splitLine(line);
  const typing = words.at(-1)?.end === line.length ? words.pop() : undefined;
  const [name, ...given] = words.map(({ text }) => text);
  const choices = name === undefined ? 'command' : commandNamed(name)?.parameters[given.length]?.choices;
  if (!choices) return [];
  const typed = typing?.text.toLowerCase() ?? '';
  // "go" finds elevator.goto, since nearly every command begins alike.
  const fits = (word: string): boolean =>
    word.startsWith(typed) || (choices === 'command' && word.includes(`.${typed}`));
  const offered =
    typeof choices === 'string'
      ? CHOICES[choices](known, given[0] ?? '', typed)
      : choices.map((word) => ({ word }));
  const byEntity = new Set(
    choices === 'lift'
      ? known.lifts?.filter(({ engineEntity }) => namesEntity(typed, engineEntity)).map(({ id }) => id)
      : [],
  );
  return offered
    .filter(({ word }) => fits(word.toLowerCase()) || byEntity.has(word))
    .map((choice) => ({ ...choice, line: `${line.slice(0, typing?.start)}${quoteWord(choice.word)} ` }));
}
