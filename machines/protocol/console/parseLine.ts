import { nearestName, quote } from '../../building/reader/wording';
import { checkLineLength } from './lineLength';
import { refuse, type Refusal, type Result } from '../result';
import { commandNamed, COMMANDS, placeholderOf, usageOf, type Action, type ConsoleCommand } from './commands';
import { splitLine } from './line';

/** Words from the dashboard and from scenarios, for which the console has another. */
const SYNONYMS = new Map([
  ['call', 'elevator.goto'],
  ['retune', 'profile.set'],
]);

export function unknownCommand(typed: string): Refusal {
  const nearest =
    SYNONYMS.get(typed.slice(typed.lastIndexOf('.') + 1).toLowerCase()) ??
    nearestName(
      typed,
      COMMANDS.map(({ name }) => name),
    );
  const mend = nearest === undefined ? 'Try "help".' : `Did you mean ${quote(nearest)}?`;
  return refuse('invalid', `There is no command ${quote(typed)}. ${mend}`);
}

export function parseLine(line: string): Result<{ command: ConsoleCommand; action: Action }> {
  const tooLong = checkLineLength(line);
  if (tooLong) return tooLong;
  const words = splitLine(line);
  if (words.at(-1)?.isOpen) return refuse('invalid', 'A quote is not closed.');
  const [name, ...given] = words.map(({ text }) => text);
  if (name === undefined) return refuse('invalid', 'Give a command. Try "help".');
  const command = commandNamed(name);
  if (!command) return unknownCommand(name);

  const misused = (fault: string): Refusal => refuse('invalid', `${fault} Usage: ${usageOf(command)}`);
  const values: unknown[] = [];
  for (const parameter of command.parameters) {
    const word = given.shift();
    if (word === undefined && parameter.optional) break;
    if (word === undefined) return misused(`${placeholderOf(parameter)} is missing.`);
    const value = parameter.read(word);
    if (value === null)
      return misused(`${placeholderOf(parameter)} must be ${parameter.expects}, not ${quote(word)}.`);
    values.push(value);
  }
  if (given[0] !== undefined) return misused(`${quote(given[0])} is one argument too many.`);
  return { ok: true, command, action: command.action(values) };
}
