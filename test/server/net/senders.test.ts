import { expect, test } from 'vitest';
import { reportSchemas } from '../../../machines/protocol/reports';
import { readAnswer } from '../../../machines/protocol/answer';
import { answerKey } from '../../../server/engine/storage/answers';
import { resultIn } from '../../../web/client/answers';
import { startGame } from '../../support/game';
import { TOKEN } from '../../support/server';

test("a player called operator shares neither the token's answers nor its rate", async () => {
  const { server, plainSocket, id: lift } = await startGame();
  server.players.set('operator', { position: [0, 0, 0] });
  const [operator, player] = [await plainSocket(), await plainSocket({ token: 'player:operator' })];
  const command = { do: 'lock', lift, value: false };
  expect((await player.socket.emitWithAck('request', { id: '0', command })).reason).toBe('forbidden');
  for (let id = 0; id < 10; id++)
    expect(await operator.socket.emitWithAck('request', { id: `${id}`, command })).toEqual({ ok: true });
  const press = { command: { do: 'call', lift, floor: 0 } };
  expect(await player.socket.emitWithAck('request', press)).toEqual({ ok: true });
});

test("the token's hall call does not follow a player called operator into its bucket", async () => {
  const building = { lifts: [{ id: 'A', bank: 'east', floors: { count: 3 } }] };
  const { server, join } = await startGame({ building });
  server.players.set('operator', { position: [0, 0, 0], bucket: 7 });
  expect(await (await join(TOKEN)).hallCall('east', 1, 'up')).toEqual({ ok: true });
});

test('answers keep their stored keys, except those of guests and of namesakes of the operator', () => {
  const keys = ['operator operator', 'ann player', 'guest player', 'operator player', 'guest viewer']
    .map((who) => who.split(' '))
    .map(([id, role]) => answerKey({ id, role }, 'x'));
  expect(keys).toEqual(['8:operatorx', '3:annx', '5:guestx', 'player8:operatorx', 'viewer5:guestx']);
});

test('retune makes no profile past the limit, and still changes those that exist', async () => {
  const { scope } = await startGame({ limits: { maxProfiles: 2 } });
  const reasons = [];
  for (const profile of ['one', 'two', 'one', 'default'])
    reasons.push((await scope.command({ do: 'retune', profile, values: { cruiseSpeed: 2 } })).reason);
  expect(reasons).toEqual([undefined, 'limit_reached', undefined, undefined]);
});

test('a refusal with a reason that the client does not know keeps its reason and message', () => {
  const refusal = { ok: false, reason: 'fire_service', message: 'The fire brigade has this lift.' };
  expect([resultIn(refusal), readAnswer(reportSchemas.players, refusal)]).toEqual([refusal, refusal]);
  const page = {
    ok: true,
    entries: [{ number: 1, at: 0, who: 'a', what: {}, result: 'fire_service' }],
    next: null,
  };
  expect(readAnswer(reportSchemas.audit, page)).toEqual(page);
});
