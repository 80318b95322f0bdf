import type { Command } from 'commander';
import { REMOTE_USAGE, remoteAt, reportRefusal, urlOption } from './remote';

const HELP = `
HOISTWAY_TOKEN gives the operator token.

Example:
  hoistway export > retuned.yaml`;

async function printBuilding({ url }: { url: string }): Promise<void> {
  const [{ fetchBuilding }, { toBuildingFile }, { writeYaml }] = await Promise.all([
    import('./askServer'),
    import('../../machines/building/toBuildingFile'),
    import('../../machines/building/reader/writeYaml'),
  ]);
  const result = await fetchBuilding(remoteAt(url));
  if (result.ok) console.log(writeYaml(toBuildingFile(result.building)).trimEnd());
  else reportRefusal(result);
}

export function registerExport(program: Command): void {
  program
    .command('export')
    .description("Print a running server's building as a file, with its edits")
    .addOption(urlOption())
    .showHelpAfterError(REMOTE_USAGE)
    .addHelpText('after', HELP)
    .action(printBuilding);
}
