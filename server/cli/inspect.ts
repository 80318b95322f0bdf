import type { Command } from 'commander';
import { RELAY_PORT } from '../../machines/workbench/inspection/relay';
import { parsePort } from './flags';
import { stopOnSignal } from './stopOnSignal';

async function inspect({ port }: { port: number }): Promise<void> {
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
    .option('--port <number>', 'the port, or 0 for a free one', parsePort, RELAY_PORT)
    .action(inspect);
}
