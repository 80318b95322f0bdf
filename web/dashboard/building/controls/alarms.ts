import type { Command } from '../../../../machines/protocol/command';
import type { LiftSnapshot } from '../../../../machines/protocol/lift';

/** One command for each of these lifts' banks, and one for each lift outside a bank. */
export function alarmsFor(
  lifts: readonly LiftSnapshot[],
  order: { value: boolean; floor?: number | undefined },
): Command[] {
  const targets = lifts.map(({ id, bank, bucket }) => (bank === null ? { lift: id } : { bank, bucket }));
  const distinct = new Map(targets.map((target) => [JSON.stringify(target), target]));
  return [...distinct.values()].map((target) => ({ do: 'alarm', ...target, ...order }));
}
