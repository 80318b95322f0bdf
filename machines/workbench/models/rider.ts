import { WEAPON } from '../../rider/combat/weapon';
import type { LifeEvent, riderMachine } from '../../rider/life';
import type { TestModel } from '../testgen/model';
import { deadlineSamples, sampleInstant } from './samples';

export const riderModel = {
  events(snapshot) {
    const at = sampleInstant(snapshot.context);
    const harms: LifeEvent[] = [
      { type: 'HIT', damage: WEAPON.damage, at },
      { type: 'FELL', at },
    ];
    return [
      { type: 'EQUIP', weapon: 'weapon', at },
      ...(snapshot.matches('alive') ? harms : []),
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
