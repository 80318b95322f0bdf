import { Option, type Command } from 'commander';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { listOf, printable } from '../../machines/building/reader/wording';
import { InputError } from '../../machines/errors';
import type { ChartFormat } from '../../machines/workbench/export/exportChart';
import type { Detail } from '../../machines/workbench/phrases';
import { BUILT_IN_MACHINES } from './machines/builtInMachines';
import type { LoadOptions } from './machines/loadFlags';
import { causeOf } from './machines/userCode';

export const MACHINE_HELP = `${[...BUILT_IN_MACHINES.keys()].join(', ')}, or a JavaScript or TypeScript module as FILE[#export] or FILE#factory()`;

type Format = ChartFormat | 'png';

interface ChartFlags {
  readonly format?: Format;
  readonly out?: string;
  readonly detail?: Detail;
  readonly depth?: number;
  readonly focus?: string;
}

const FORMATS = new Map<string, Format>([
  ['.svg', 'svg'],
  ['.mmd', 'mermaid'],
  ['.mermaid', 'mermaid'],
  ['.scxml', 'scxml'],
  ['.json', 'json'],
  ['.png', 'png'],
]);

function formatOf(out: string | undefined): Format {
  const extension = extname(out ?? '').toLowerCase();
  const format = extension === '' ? 'svg' : FORMATS.get(extension);
  if (format) return format;
  throw new InputError(
    `${printable(out ?? '')}  This name tells no format. End it in ${listOf([...FORMATS.keys()], 'or')}, or give --format.`,
  );
}

export function registerChart(program: Command): void {
  program
    .command('chart')
    .description('Draw or export a statechart.')
    .argument('<machine>', MACHINE_HELP)
    .addOption(
      new Option('--format <format>', "by default, what --out's extension says, or svg").choices([
        ...new Set(FORMATS.values()),
      ]),
    )
    .option('--out <file>', 'write to this file instead of standard output')
    .addOption(
      new Option(
        '--detail <level>',
        'plain has states and event names; full, the default, adds guards and actions',
      ).choices(['plain', 'full']),
    )
    .option('--depth <levels>', 'collapse the states below this many levels', Number)
    .option('--focus <state>', 'draw only what is inside this state')
    .action(
      async (
        spec: string,
        { format: given, out, detail, depth, focus, ...loading }: LoadOptions & ChartFlags,
      ) => {
        const { loadMachine } = await import('./machines/loadMachine');
        const { exportChart } = await import('../../machines/workbench/export/exportChart');
        const { machine, file } = await loadMachine(spec, loading);
        const format = given ?? formatOf(out);
        if (format === 'png' && out === undefined && process.stdout.isTTY)
          throw new InputError('A PNG cannot be shown in a terminal. Give --out.');
        const text = await exportChart(machine, format === 'png' ? 'svg' : format, { detail, depth, focus });
        const content = format === 'png' ? await (await import('./png')).toPng(text) : text;
        if (out === undefined) {
          process.stdout.write(content);
          return;
        }
        if (resolve(out) === file)
          throw new InputError(`${printable(out)}  This is the machine's own file. Choose another.`);
        try {
          await mkdir(dirname(out), { recursive: true });
          await writeFile(out, content);
        } catch (error) {
          throw new InputError(`${printable(out)}  The file cannot be written: ${causeOf(error)}`);
        }
      },
    );
}
