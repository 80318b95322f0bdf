import { Command } from 'commander';
import { version } from '../../package.json';
import { registerApply } from './apply';
import { registerChart } from './chart';
import { registerCheck } from './check';
import { registerExec } from './exec';
import { registerExport } from './export';
import { registerInspect } from './inspect';
import { addLoadFlags } from './machines/loadFlags';
import { registerServe } from './serve';
import { registerSimulate } from './simulate';
import { registerTestgen } from './testgen';
import { registerTraffic } from './traffic';
import { registerValidate } from './validate';

/** Every command, with its arguments and flags. */
export function createProgram(): Command {
  const program = new Command('hoistway')
    .description('Statechart lifts on a Socket.IO server.')
    .version(version)
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText(
      'after',
      `
Examples:
  hoistway serve               the demo building, with a link to its dashboard
  hoistway serve tower.yaml    your own, or an Open-RMF map
  hoistway help validate       the smallest building file`,
    )
    .exitOverride();
  registerServe(program);
  registerValidate(program);
  registerSimulate(program);
  registerTraffic(program);
  registerExec(program);
  registerExport(program);
  registerApply(program);
  registerChart(program);
  registerCheck(program);
  registerTestgen(program);
  registerInspect(program);
  addLoadFlags(program);
  return program;
}
