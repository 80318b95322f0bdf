import { Option, type Command } from 'commander';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { listOf, printable } from '../../machines/building/reader/wording';
import { InputError } from '../../machines/errors';
import type { ChartFormat } from '../../machines/workbench/export/exportChart';
import { BUILT_IN_MACHINES } from './machines/builtInMachines';
import type { LoadOptions } from './machines/loadFlags';
import { causeOf } from './machines/userCode';

export const MACHINE_HELP = `${[...BUILT_IN_MACHINES.keys()].join(', ')}, or a JavaScript or TypeScript module as FILE[#export] or FILE#factory()`;

const FORMATS = new Map<string, ChartFormat>([
  ['.svg', 'svg'],
  ['.mmd', 'mermaid'],
  ['.mermaid', 'mermaid'],
  ['.scxml', 'scxml'],
  ['.json', 'json'],
]);

function formatOf(out: string | undefined): ChartFormat {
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
        'outline',
      ]),
    )
    .option('--out <file>', 'write to this file instead of standard output')
    .action(
      async (
        spec: string,
        { format, out, ...loading }: LoadOptions & { format?: ChartFormat; out?: string },
      ) => {
        const { loadMachine } = await import('./machines/loadMachine');
        const { exportChart } = await import('../../machines/workbench/export/exportChart');
        const { machine, file } = await loadMachine(spec, loading);
        const text = await exportChart(machine, format ?? formatOf(out));
        if (out === undefined) {
          process.stdout.write(text);
          return;
        }
        if (resolve(out) === file)
          throw new InputError(`${printable(out)}  This is the machine's own file. Choose another.`);
        try {
          await mkdir(dirname(out), { recursive: true });
          await writeFile(out, text);
        } catch (error) {
          throw new InputError(`${printable(out)}  The file cannot be written: ${causeOf(error)}`);
        }
      },
    );
}
