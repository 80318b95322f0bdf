import type { Command } from 'commander';
import { counted, printable } from '../../machines/building/reader/wording';
import { InputError } from '../../machines/errors';
import type { CheckReport, RuleResult } from '../../machines/workbench/check';
import { MACHINE_HELP } from './chart';
import { EXIT_BAD_INPUT, EXIT_FAILED } from './flags';
import type { LoadOptions } from './machines/loadFlags';

interface Flags extends LoadOptions {
  readonly rule?: string[];
  readonly strict?: boolean;
  readonly json?: boolean;
}

function ruleLines(result: RuleResult): string[] {
  if (result.verdict === 'holds') return [`Holds: ${result.rule}`];
  if (result.verdict === 'fails') return [`Fails: ${result.rule}`, `  ${result.path}`];
  return [`Undecided: ${result.rule}`, `  ${result.reason}`];
}

function reportLines(report: CheckReport, { strict }: Flags): string[] {
  const { machine, ok, unreachable, deadEnds, findings, rules, limits } = report;
  const warnings = findings.slice(unreachable.length + deadEnds.length);
  const passes =
    warnings.length > 0
      ? `${machine} passes with ${counted(warnings.length, 'warning')}, which --strict would not allow.`
      : `${machine} passes: no unreachable state or dead end was found.`;
  return [
    ...unreachable.map((id) => `Unreachable: ${id}`),
    ...deadEnds.map((id) => `Dead end: ${id}`),
    ...warnings.map(
      ({ code, state, message }) => `${strict ? 'Error' : 'Warning'} (${code}): ${state}  ${message}`,
    ),
    ...rules.flatMap(ruleLines),
    ...limits,
    ...findings
      .slice(0, 1)
      .map(({ code }) => `A state waives a finding that is meant: meta: { allow: ['${code}'] }`),
    ok ? passes : `${machine} does not pass.`,
  ].map(printable);
}

async function checkOne(spec: string, flags: Flags): Promise<void> {
  const { loadMachine } = await import('./machines/loadMachine');
  const { checkMachine } = await import('../../machines/workbench/check');
  const report = checkMachine((await loadMachine(spec, flags)).machine, {
    rules: flags.rule,
    strict: flags.strict,
  });
  console.log(flags.json ? JSON.stringify(report) : reportLines(report, flags).join('\n'));
  if (!report.ok) process.exitCode = EXIT_FAILED;
}

/** A file that cannot be checked does not keep the others from it. */
async function checkMany(specs: readonly string[], flags: Flags): Promise<void> {
  const { expand, machinesIn } = await import('./machines/findMachines');
  const { checkMachine } = await import('../../machines/workbench/check');
  const results: ({ source: string } & (CheckReport | { ok: false; error: string }))[] = [];
  const noteError = (source: string, error: unknown, prefix = ''): [] => {
    if (!(error instanceof InputError)) throw error;
    console.error(prefix + error.message);
    results.push({ source, ok: false, error: error.message });
    return [];
  };
  const seen = new Set<object>();
  for (const spec of new Set((await Promise.all(specs.map(expand))).flat())) {
    for (const [source, machine] of await machinesIn(spec, flags).catch((error: unknown) =>
      noteError(spec, error),
    )) {
      if (seen.has(machine)) continue;
      seen.add(machine);
      try {
        const report = checkMachine(machine, { rules: flags.rule, strict: flags.strict });
        results.push({ source, ...report });
        if (!flags.json) console.log([printable(source), ...reportLines(report, flags)].join('\n  '));
      } catch (error) {
        noteError(source, error, `${printable(source)}  `);
      }
    }
  }
  if (results.length === 0)
    throw new InputError('None of these files exports a machine from createMachine().');
  const passed = results.filter(({ ok }) => ok).length;
  console.log(flags.json ? JSON.stringify(results) : `${passed} of ${results.length} passed.`);
  if (passed < results.length)
    process.exitCode = results.some((one) => 'error' in one) ? EXIT_BAD_INPUT : EXIT_FAILED;
}

export function registerCheck(program: Command): void {
  program
    .command('check')
    .description('Find faults in charts, such as dead ends and endless loops, and prove safety rules.')
    .argument('<machine>', MACHINE_HELP)
    .argument('[more...]', 'more machines; any argument may be a glob')
    .option(
      '--rule <rule>',
      '"from A [or A2] to B only through C [on EVENT]"; may be repeated',
      (rule: string, earlier: string[] | undefined) => [...(earlier ?? []), rule],
    )
    .option('--strict', 'fail on warnings too')
    .option('--json', 'print the report as JSON')
    .action(async (spec: string, more: string[], flags: Flags) => {
      const { isGlob } = await import('./machines/findMachines');
      if (more.length > 0 || (await isGlob(spec))) await checkMany([spec, ...more], flags);
      else await checkOne(spec, flags);
    });
}
