import type { CabinEvent } from '../../../machines/lift/cabinContext';
import type { Command } from '../../../machines/protocol/command';

export type LiftCommand = Exclude<Extract<Command, { lift: string }>, { do: 'remove' }>;
export type CompartmentCommand = Exclude<
  Extract<Command, { compartment: string }>,
  { do: 'removeCompartment' }
>;

/** Only a change of vocabulary: the chart decides what comes of the event. */
export function cabinEventFor(
  command: LiftCommand,
  capacity: number,
  byPlayer: boolean,
  at: number,
): CabinEvent {
  switch (command.do) {
    case 'call':
    case 'goto':
      return { type: 'PRESS', floor: command.floor, travelMs: command.travelMs, byPlayer, at };
    case 'cancel':
      return { type: 'CANCEL', floor: command.floor, at };
    case 'teleport':
      return { type: 'TELEPORT', floor: command.floor, at };
    case 'load':
      return { type: 'DISPATCH', load: command.value, full: command.value >= capacity, at };
    case 'pause':
      return { type: 'PAUSE', at };
    case 'resume':
      return { type: 'RESUME', at };
    case 'power':
      return { type: command.value ? 'POWER_ON' : 'POWER_OFF', at };
    case 'lock':
      return { type: 'SET_ACCESS', locked: command.value, at };
    case 'interaction':
      return { type: 'SET_ACCESS', interactionAllowed: command.value, at };
  }
}
