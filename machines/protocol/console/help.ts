import type { Identity } from '../identity';
import type { ConsoleResult } from '../reports';
import { commandNamed, commandsFor, placeholderOf, usageOf } from './commands';
import { unknownCommand } from './parseLine';

/** One command in full, or a table of those that the identity may run. */
export function help(topic: string | undefined, identity?: Identity): ConsoleResult {
  if (topic === undefined) {
    const rows = commandsFor(identity).map((command) => [usageOf(command), command.description]);
    return { ok: true, lines: [], table: { columns: ['command', 'does'], rows } };
  }
  const command = commandNamed(topic);
  if (!command) return unknownCommand(topic);
  const lines = [
    usageOf(command),
    `${command.description}.`,
    ...command.parameters.map((parameter) => `  ${placeholderOf(parameter)}: ${parameter.expects}`),
    `Needs the permission ${command.permission}, or a grant of ${command.name}.`,
  ];
  return { ok: true, lines };
}
