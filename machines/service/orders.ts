import type { Command } from '../protocol/command';
import type { ServiceOrder } from './serviceSetup';

const ORDERS = {
  normal: 'NORMAL',
  independent: 'INDEPENDENT',
  firefighter: 'FIREFIGHTER',
  out_of_service: 'OUT_OF_SERVICE',
} as const;

/** Only a change of vocabulary: the chart decides what comes of the order. */
export function serviceOrderFor(command: Command & { do: 'service' | 'reserve' | 'release' }): ServiceOrder {
  if (command.do === 'service') return { type: ORDERS[command.value] };
  const { holder } = command;
  return command.do === 'reserve'
    ? { type: 'RESERVE', holder, leaseMs: command.leaseMs }
    : { type: 'RELEASE', holder };
}

/** The other way, so that a recording can be played again. An event that is no order has no command. */
export function commandsOrdering(order: ServiceOrder, lift: string): Command[] {
  switch (order.type) {
    case 'RESERVE':
      // A feed spells a field that was left undefined as text.
      return [
        {
          do: 'reserve',
          lift,
          holder: order.holder,
          leaseMs: typeof order.leaseMs === 'number' ? order.leaseMs : undefined,
        },
      ];
    case 'RELEASE':
      return [{ do: 'release', lift, holder: order.holder }];
    case 'ALARM':
      return [{ do: 'alarm', lift, value: true, floor: order.floor }];
    case 'ALL_CLEAR':
      return [{ do: 'alarm', lift, value: false }];
    default:
      return (Object.keys(ORDERS) as (keyof typeof ORDERS)[])
        .filter((value) => ORDERS[value] === order.type)
        .map((value) => ({ do: 'service', lift, value }));
  }
}
