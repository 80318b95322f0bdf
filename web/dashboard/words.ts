import type { CompartmentState } from '../../machines/compartment/pose';
import { findStop } from '../../machines/lift/shaft';
import type { LiftSnapshot, LiftState } from '../../machines/protocol/lift';

const LIFT_WORDS: Record<LiftState, string> = {
  idle: 'Idle',
  moving: 'Moving',
  paused: 'Paused',
  opening: 'Doors opening',
  open: 'Doors open',
  closing: 'Doors closing',
};

export const BOX_WORDS: Record<CompartmentState, string> = {
  closed: 'Closed',
  lowering: 'Lowering',
  doorOpening: 'Door opening',
  open: 'Open',
  doorClosing: 'Door closing',
  raising: 'Raising',
};

export const floorName = (lift: LiftSnapshot, floor: number): string =>
  findStop(lift.floors, floor)?.name ?? String(floor);

export const liftWords = (lift: LiftSnapshot): string =>
  lift.targetFloor === null
    ? LIFT_WORDS[lift.state]
    : `${LIFT_WORDS[lift.state]} ${lift.state === 'paused' ? 'on the way ' : ''}to ${floorName(lift, lift.targetFloor)}`;

/** Whatever keeps a lift from ordinary service. */
export const liftWarnings = ({ flags, held }: LiftSnapshot): string[] =>
  [
    !flags.powered && 'No power',
    flags.locked && 'Locked',
    !flags.interactionAllowed && 'Buttons off',
    held && 'Held by its box',
  ].filter((warning) => warning !== false);

/** With a true minus sign, and never "−0.00". */
export const decimal = (value: number, digits: number): string =>
  Number(value.toFixed(digits)).toFixed(digits).replace('-', '−');

/** Operators share one identity, and the server tells their tabs apart by a key after `#`. */
export const riderName = (id: string): string => id.replace(/#(\w{3})\w{3}$/, ' $1');

const plain = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** A logged command as its verb and the rest. A refused one may have any shape at all. */
export function commandWords(what: unknown): { verb: string; rest: string } {
  if (typeof what !== 'object' || what === null || !('do' in what)) return { verb: '', rest: plain(what) };
  const { do: verb, ...fields } = what;
  const rest = Object.entries(fields).map(([name, value]) => `${name} ${plain(value)}`);
  return { verb: plain(verb), rest: rest.join(', ') };
}
