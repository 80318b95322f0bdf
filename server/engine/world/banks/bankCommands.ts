import type { Command } from '../../../../machines/protocol/command';
import type { Refusal, Result } from '../../../../machines/protocol/result';
import type { Lift } from '../lift';
import type { Bank } from './bank';

interface Caller {
  readonly nearest: Lift;
  readonly byPlayer: boolean;
  /** What the game's rule says to the caller's using that car. */
  readonly refusalFor: (car: Lift) => Refusal | null;
}

/** Lights a hall call, or puts one out. A call goes only to the cars that the game lets its caller use. */
export function commandBank(
  bank: Bank,
  command: Command & { do: 'hall' | 'cancelHall' },
  { nearest, byPlayer, refusalFor }: Caller,
  now: number,
): Result {
  const call = { floor: command.floor, direction: command.direction, since: now };
  const reaching = bank.reaching(call);
  const asked = reaching.length > 0 ? reaching : [nearest];
  const refusals = asked.map(refusalFor);
  const cars = asked.filter((_, index) => !refusals[index]).map(({ info }) => info.id);
  const refusal = cars.length === 0 && refusals[Math.max(0, asked.indexOf(nearest))];
  if (refusal) return refusal;
  if (command.do === 'cancelHall') return bank.cancel(call);
  return bank.press(cars.length < asked.length ? { ...call, cars } : call, byPlayer);
}
