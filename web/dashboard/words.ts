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
