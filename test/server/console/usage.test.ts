import { expect, test } from 'vitest';
import { COMMANDS, usageOf } from '../../../machines/protocol/console/commands';
import { startServer, TOKEN } from '../../support/server';

test('the commands that scripts rely on keep their names and the order of their arguments', () => {
  expect(COMMANDS.map(usageOf)).toEqual(
    expect.arrayContaining([
      'elevator.list [bucket]',
      'elevator.adopt <entityHex> <x> <y> <z> <floorCount> [bucket] [initialFloor]',
      'elevator.adopt.player <entityHex> <playerId> <floorCount> [initialFloor]',
      'elevator.goto <id> <floor> [travelMs]',
      'elevator.teleport <id> <floor>',
      'elevator.pause <id>',
      'elevator.resume <id>',
      'elevator.power <id> <on|off>',
      'elevator.lock <id> <on|off>',
      'elevator.remove <id>',
      'elevator.probe',
      'elevator.nearby [radius]',
      'compartment.toggle <id>',
    ]),
  );
});

test('compartment.toggle lowers the box', async () => {
  const operator = await (await startServer()).join(TOKEN);
  expect(await operator.exec('compartment.toggle van')).toMatchObject({ ok: true });
  expect(operator.compartments.get('van').state).toBe('lowering');
});
