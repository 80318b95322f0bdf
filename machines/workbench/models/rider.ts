import { DEFAULT_KIND } from '../../rider/combat/weapon';
import type { LifeEvent, riderMachine } from '../../rider/life';
import type { TestModel } from '../testgen/model';
import { deadlineSamples, sampleInstant } from './samples';

export const riderModel = {
  events(snapshot) {
    const at = sampleInstant(snapshot.context);
    const { damage } = DEFAULT_KIND;
    const endings: LifeEvent[] = [
      { type: 'FELL', at },
      { type: 'STOP', at },
      { type: 'CRUSHED', combat: true, at },
      { type: 'CRUSHED', combat: false, at },
    ];
    return [
      { type: 'EQUIP', weapon: 'weapon', at },
      { type: 'HIT', damage, at },
      { type: 'HEAL', amount: damage, at },
      ...(snapshot.matches('alive') ? endings : []),
      ...(snapshot.matches('stopped') ? [{ type: 'RESUME', at } as const] : []),
      ...deadlineSamples<LifeEvent>(snapshot, snapshot.context),
    ];
  },
  stateKey: ({ context }) => context.health,
  observe: ({ context: { health, weapon, since, dueAt } }) => ({
    health,
    armed: weapon !== null,
    outMs: dueAt === null ? null : dueAt - since,
  }),
} satisfies TestModel<typeof riderMachine>;
