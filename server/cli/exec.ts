import { InvalidArgumentError, type Command } from 'commander';
import { help } from '../../machines/console/help';
import { quoteWord } from '../../machines/console/line';
import { parseLine } from '../../machines/console/parseLine';
import { printable } from '../../machines/document/wording';
import type { ConsoleOutput, ConsoleResult } from '../../machines/protocol/operations';
import { EXIT_BAD_INPUT, EXIT_FAILED } from './exit';
import { tableLines } from './table';

const DEFAULT_URL = 'http://127.0.0.1:4600';

interface ExecFlags {
  readonly url: string;
  readonly json?: boolean;
}

function parseUrl(text: string): string {
  const url = text.includes('://') ? text : `http://${text}`;
  if (!URL.canParse(url) || !/^(?:http|ws)s?:/i.test(url))
    throw new InvalidArgumentError(`Give an address such as ${DEFAULT_URL}.`);
  return url;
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
  const { execRemote } = await import('../console/execRemote');
  // The link that `serve` prints works as it is.
  const url = new URL(address);
  const token = new URLSearchParams(url.hash.slice(1)).get('token') ?? process.env.HOISTWAY_TOKEN?.trim();
  return execRemote(url.origin + url.pathname.replace(/\/$/, ''), token === '' ? undefined : token, line);
}

async function exec(words: string[], { url, json }: ExecFlags): Promise<void> {
  // The shell has split the words already, unless the whole line came as one.
  const result = await run(words.length === 1 ? words.join('') : words.map(quoteWord).join(' '), url);
  if (json) console.log(printable(JSON.stringify(result)));
  else if (result.ok) console.log(linesOf(result).join('\n'));
  if (result.ok) return;
  console.error(printable(`${result.reason}: ${result.message}`));
  if (result.reason === 'unauthorized' || result.reason === 'forbidden')
    console.error(
      'Set HOISTWAY_TOKEN to the operator token. It ends the link that `hoistway serve` prints, and a generated one is kept in its data folder.',
    );
  process.exitCode = result.reason === 'invalid' ? EXIT_BAD_INPUT : EXIT_FAILED;
}

export function registerExec(program: Command): void {
  program
    .command('exec')
    .description('Run one console command on a running server')
    .argument('<command...>', 'the command and its arguments; "help" lists them')
    .option('--url <address>', "the server's address, or the link that it printed", parseUrl, DEFAULT_URL)
    .option('--json', 'print the answer as JSON')
    .addHelpText(
      'after',
      `
HOISTWAY_TOKEN gives the token. Without one you can at most read.

Examples:
  hoistway exec elevator.list
  hoistway exec elevator.goto "north wing" -1
  hoistway exec help elevator.adopt`,
    )
    .action(exec);
}
