import { Option, type Command } from 'commander';
import { RELAY_PORT } from '../../machines/workbench/inspection/relay';
import { MACHINE_HELP } from './chart';
import { parsePort } from './flags';
import type { LoadOptions } from './machines/loadFlags';
import { stopOnSignal } from './stopOnSignal';

interface Flags extends LoadOptions {
  readonly port: number;
  /** Given only by the command itself, to the process in which it loads the machine. */
  readonly report?: boolean;
}

async function inspectFile(spec: string, { port, report, ...loading }: Flags): Promise<void> {
  const { followMachine, reportMachine } = await import('./machines/followMachine');
  if (report) return reportMachine(spec, loading);
  await (await import('./machines/loadMachine')).checkExists(spec);
  const { startRelay } = await import('../socketio/inspector/relay');
  const relay = await startRelay(port);
  const stop = await followMachine(spec, loading, (file) => {
    relay.show(file);
    if (file.problem !== null) console.error(file.problem);
  });
  stopOnSignal(() => {
    stop();
    return relay.close();
  });
  console.log(relay.url);
}

async function inspectPrograms({ port }: Flags): Promise<void> {
  const { startRelay } = await import('../socketio/inspector/relay');
  const relay = await startRelay(port);
  stopOnSignal(() => relay.close());
  const options = port === RELAY_PORT ? '' : `{ url: '${relay.url}' }`;
  console.error(`Add these two lines to your program, and open the inspector:

  import { inspect } from 'hoistway/inspect';
  createActor(machine, { inspect: inspect(${options}) }).start();
`);
  console.log(relay.url);
}

export function registerInspect(program: Command): void {
  program
    .command('inspect')
    .description('Run the inspector alone, for any XState 5 program on this computer.')
    .argument('[machine]', `one to open in the sandbox: ${MACHINE_HELP}`)
    .addOption(new Option('--report').hideHelp())
    .option('--port <number>', 'the port, or 0 for a free one', parsePort, RELAY_PORT)
    .action((spec: string | undefined, flags: Flags) =>
      spec === undefined ? inspectPrograms(flags) : inspectFile(spec, flags),
    );
}
