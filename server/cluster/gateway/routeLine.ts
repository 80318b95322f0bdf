import { mayRun } from '../../../machines/protocol/console/commands';
import { parseLine } from '../../../machines/protocol/console/parseLine';
import type { Identity } from '../../../machines/protocol/identity';
import type { ConsoleOutput, ConsoleResult } from '../../../machines/protocol/reports';
import { listingOf } from '../../engine/console/listLifts';
import { isConfined } from '../../engine/console/runLine';
import type { Errand } from '../letters';
import type { Gateway } from './gateway';
import type { Located } from './locator';

/** Takes a console line to the bucket that it is about, or to all. The bucket reads and checks it itself. */
export async function routeLine(
  { courier, locator, router }: Gateway,
  identity: Identity,
  line: string,
  errand: (bucket: number) => Errand | null,
): Promise<ConsoleResult> {
  const parsed = parseLine(line);
  const action = parsed.ok && mayRun(identity, parsed.command) ? parsed.action : undefined;
  const beside = (player: string) => (): Located => ({ ok: true, bucket: locator.bucketOfPlayer(player) });

  if (action?.kind === 'change' && !isConfined(identity)) {
    const { command, atPlayer } = action;
    const locate =
      atPlayer === undefined
        ? () => locator.locate({ ...identity, granted: true }, command)
        : beside(atPlayer);
    return courier.deliver<ConsoleResult>(locate, errand, command);
  }
  if (action?.kind !== 'list' || identity.role === 'player')
    return courier.deliver<ConsoleResult>(beside(identity.id), errand);
  const { bucket } = action;
  if (bucket !== undefined) return courier.deliver<ConsoleResult>(() => locator.running(bucket), errand);
  const all = await router.callAll<ConsoleOutput>(errand);
  return all.ok ? { ok: true, ...listingOf(all.answers.flatMap(({ table }) => table?.rows ?? [])) } : all;
}
