import { expect, test } from 'vitest';
import { createActor, createMachine } from 'xstate';
import { ChartEntity } from '../../../server/engine/world/chartEntity';

class Brittle extends ChartEntity {
  describe = (_snapshot, revision) => ({ revision });
}

test('an event that makes a chart throw is not taken for one that it ignored', () => {
  const guard = () => {
    throw new Error('smashed');
  };
  const entity = new Brittle(createActor(createMachine({ on: { DROP: { guard } } })), 1);
  entity.actor.subscribe({ error() {} });
  expect(entity.send({ type: 'WAVE' })).toEqual({ changed: false, refused: null, teleported: false });
  expect(() => entity.send({ type: 'DROP' })).toThrow('smashed');
});
