import type { Command } from 'commander';
import { printable } from '../../machines/building/reader/wording';
import { limitOption, limitsOf, type LimitFlag } from './flags';
import { REMOTE_USAGE, remoteAt, reportRefusal, urlOption } from './remote';

const HELP = `
HOISTWAY_TOKEN gives the operator token. All of the changes are made, or none.
What the file does not mention runs as before, unless --prune removes it.

Examples:
  hoistway apply tower.yaml --dry-run
  hoistway apply tower.yaml`;

interface ApplyFlags extends LimitFlag {
  readonly url: string;
  readonly dryRun?: boolean;
  readonly prune?: boolean;
}

async function apply(path: string, { url, dryRun = false, prune = false, limit }: ApplyFlags): Promise<void> {
  const [{ loadBuilding }, { applyBuilding }] = await Promise.all([
    import('../store/inputFiles'),
    import('./applyBuilding'),
  ]);
  const { building, warnings } = await loadBuilding(path, await limitsOf({ limit }));
  for (const warning of warnings) console.error(warning);
  const say = (line: string): void => console.log(printable(line));
  const result = await applyBuilding(remoteAt(url), building, { dryRun, prune, say });
  if (!result.ok) reportRefusal(result);
}

export function registerApply(program: Command): void {
  program
    .command('apply')
    .description("Change a running server's building to what a file says")
    .argument('<building>', 'a YAML or JSON building file, or an Open-RMF map')
    .option('--dry-run', 'list what would change, and change nothing')
    .option('--prune', 'remove the lifts, boxes and profiles that the file does not mention')
    .addOption(urlOption())
    .addOption(limitOption())
    .showHelpAfterError(REMOTE_USAGE)
    .addHelpText('after', HELP)
    .action(apply);
}
