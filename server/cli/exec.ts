import type { Command } from 'commander';
import { help } from '../../machines/protocol/console/help';
import { quoteWord } from '../../machines/protocol/console/line';
import { parseLine } from '../../machines/protocol/console/parseLine';
import { printable } from '../../machines/building/reader/wording';
import type { ConsoleOutput, ConsoleResult } from '../../machines/protocol/reports';
import { REMOTE_USAGE, remoteAt, reportRefusal, urlOption } from './remote';
import { tableLines } from './table';

interface ExecFlags {
  readonly url: string;
  readonly json?: boolean;
}

function linesOf({ lines, table }: ConsoleOutput): string[] {
  const rows = table?.rows.map((row) => row.map((cell) => String(cell ?? '-'))) ?? [];
  const columns = table?.columns.map((title) => ({ title })) ?? [];
  return [...(rows.length > 0 ? tableLines(columns, rows) : []), ...lines.map(printable)];
}

async function run(line: string, address: string): Promise<ConsoleResult> {
  const parsed = parseLine(line);
  if (!parsed.ok) return parsed;
  if (parsed.action.kind === 'help') return help(parsed.action.topic);
  const { execRemote } = await import('./askServer');
  return execRemote(remoteAt(address), line);
}

async function exec(words: string[], { url, json }: ExecFlags): Promise<void> {
  // The shell has split the words already, unless the whole line came as one.
  const result = await run(words.length === 1 ? words.join('') : words.map(quoteWord).join(' '), url);
  if (json) console.log(printable(JSON.stringify(result)));
  else if (result.ok) console.log(linesOf(result).join('\n'));
  if (!result.ok) reportRefusal(result);
}

export function registerExec(program: Command): void {
  program
    .command('exec')
    .description('Run one console command on a running server')
    .argument('<command...>', 'the command and its arguments; "help" lists them')
    .addOption(urlOption())
    .showHelpAfterError(REMOTE_USAGE)
    .option('--json', 'print the answer as JSON')
    .addHelpText(
      'after',
      `
HOISTWAY_TOKEN gives the token. Without one you can at most read.

Examples:
  hoistway exec elevator.list
  hoistway exec elevator.goto "north wing" -1
  hoistway exec profile.set default cruiseSpeed 2.5
  hoistway exec help elevator.adopt`,
    )
    .action(exec);
}
