import type { Identity } from '../identity';
import { commandNamed, commandsFor } from './commands';
import { quoteWord, splitLine } from './line';
import type { Choices } from './parameters';

interface Named {
  readonly id: string;
}

interface KnownLift extends Named {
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

function floorsOf(lifts: readonly KnownLift[]): Choice[] {
  const names = new Map(
    lifts.flatMap(({ floors }) => floors.map(({ floor, name }) => [floor, name] as const)),
  );
  return [...names].map(([floor, name]) => ({ word: String(floor), description: name }));
}

const CHOICES: Record<Choices, (known: Known, subject: string | undefined) => Choice[]> = {
  command: ({ identity }) =>
    commandsFor(identity).map(({ name, description }) => ({ word: name, description })),
  lift: ({ lifts }) => idsOf(lifts),
  compartment: ({ compartments }) => idsOf(compartments),
  player: ({ players }) => idsOf(players),
  floor: ({ lifts = [] }, subject) => floorsOf(lifts.filter(({ id }) => id === subject)),
  bank: ({ lifts = [] }) => [...new Set(lifts.flatMap(({ bank }) => bank ?? []))].map((word) => ({ word })),
  bankFloor: ({ lifts = [] }, subject) => floorsOf(lifts.filter(({ bank }) => bank === subject)),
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
    typeof choices === 'string' ? CHOICES[choices](known, given[0]) : choices.map((word) => ({ word }));
  return offered
    .filter(({ word }) => fits(word.toLowerCase()))
    .map((choice) => ({ ...choice, line: `${line.slice(0, typing?.start)}${quoteWord(choice.word)} ` }));
}
