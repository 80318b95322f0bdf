import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { liftSnapshot } from '../../../machines/protocol/lift';
import { MILESTONES } from '../../../machines/protocol/milestones';
import type { LiftEvent } from '../../../machines/service/vocabulary';
import type { TestModel } from '../../../machines/workbench/testgen/model';
import { World } from '../../engine/world/world';

const FLOORS = 10;

/** Samples for a script that reads its events: a lift that leaves for each of ten floors or stands there, and a press of each. */
export function scriptModel(): TestModel {
  const events = Array.from({ length: FLOORS }, (_, floor): LiftEvent[] => {
    const { building } = resolveBuilding({
      lifts: [{ id: 'A', initialFloor: floor, floors: { count: FLOORS, spacing: 3.5 } }],
    });
    return [...World.of(building, 0).lifts.values()].flatMap(({ info, status }): LiftEvent[] => {
      const lift = liftSnapshot(info, status, 0);
      const leaving = {
        ...lift,
        state: 'moving',
        activeFloor: floor === 0 ? 1 : 0,
        targetFloor: floor,
      } as const;
      const command = { do: 'call', lift: info.id, floor } as const;
      return [
        ...[...MILESTONES, 'changed' as const].map((name) => ({
          type: `lift.${name}` as const,
          lift: name === 'departed' ? leaving : lift,
        })),
        { type: 'lift.asked', lift, command, sender: { id: 'player', role: 'player' } },
        { type: 'lift.refused', lift, command, reason: 'locked', message: 'The lift is locked.' },
      ];
    });
  });
  return { events: events.flat() };
}
