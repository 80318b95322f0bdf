import type { Command } from '../../machines/protocol/command';
import type { Identity } from '../../machines/protocol/identity';
import { refuse, type Refusal } from '../../machines/protocol/result';

const isIntention = (command: Command): boolean =>
  command.do === 'toggle' ||
  ((command.do === 'call' || command.do === 'goto') && command.travelMs === undefined);

export function checkPermission({ role }: Identity, command: Command): Refusal | null {
  if (role === 'viewer')
    return refuse('forbidden', 'A viewer can only watch. Sign in as an operator to do this.');
  if (role === 'player' && !isIntention(command)) return refuse('forbidden', 'Only an operator may do this.');
  return null;
}
