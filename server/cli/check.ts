import type { Command } from 'commander';
import { printable } from '../../machines/building/reader/wording';
import type { CheckReport, RuleResult } from '../../machines/workbench/check';
import { MACHINE_HELP } from './chart';
import { EXIT_FAILED } from './flags';
import type { LoadOptions } from './machines/loadFlags';

function ruleLines(result: RuleResult): string[] {
  if (result.verdict === 'holds') return [`Holds: ${result.rule}`];
  if (result.verdict === 'fails') return [`Fails: ${result.rule}`, `  ${result.path}`];
  return [`Undecided: ${result.rule}`, `  ${result.reason}`];
}

const reportLines = ({ machine, ok, unreachable, deadEnds, rules, limits }: CheckReport): string[] => [
  ...unreachable.map((id) => `Unreachable: ${id}`),
  ...deadEnds.map((id) => `Dead end: ${id}`),
  ...rules.flatMap(ruleLines),
  ...limits,
  ok ? `${machine} passes: no unreachable state or dead end was found.` : `${machine} does not pass.`,
];

export function registerCheck(program: Command): void {
  program
    .command('check')
    .description('Find unreachable states and dead ends, and prove safety rules.')
    .argument('<machine>', MACHINE_HELP)
    .option(
      '--rule <rule>',
      '"from A [or A2] to B only through C [on EVENT]"; may be repeated',
      (rule: string, earlier: string[] | undefined) => [...(earlier ?? []), rule],
    )
    .option('--json', 'print the report as JSON')
    .action(
      async (spec: string, { rule, json, ...loading }: LoadOptions & { rule?: string[]; json?: boolean }) => {
        const { loadMachine } = await import('./machines/loadMachine');
        const { checkMachine } = await import('../../machines/workbench/check');
        const report = checkMachine((await loadMachine(spec, loading)).machine, { rules: rule });
        console.log(json ? JSON.stringify(report) : reportLines(report).map(printable).join('\n'));
        if (!report.ok) process.exitCode = EXIT_FAILED;
      },
    );
}
