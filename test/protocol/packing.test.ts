import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serverSchemas } from '../../machines/protocol/messageSchemas';
import { BASE, codeOf } from '../../machines/protocol/digits';
import { checkWith, GUESSES, STEP, TABLE_SLOTS } from '../../machines/protocol/packed';
import { Unpacker } from '../../web/client/unpacker';
import { randomFrom } from '../support/random';
import { startServer, TOKEN, TOWER } from '../support/server';
import { overTheWire } from '../support/virtualNetwork';
import { anyCommand, floors, SITE } from './site';
import { fedClient, TODAY, twinWorld } from './twins';

const FIRST_SEED = Number(process.env.SEED ?? 1);
const DIGITS = String.fromCharCode(...Array.from({ length: BASE }, (_, digit) => codeOf(digit)));
const LETTERS = [...Object.values(STEP), ...Object.keys(GUESSES)];

const LISTS = { goneLifts: [], goneCompartments: [], lifts: [], compartments: [] };

/** The packed syncs must be the plain ones, message for message. Only an `info` that says nothing new may be missing. */
function checkSameSyncs({ plain, packed }, usedLetters = new Set()) {
  const unpacker = new Unpacker();
  const [plainInfos, packedInfos] = [new Map(), new Map()];
  function spelledOut(sync, infos) {
    const { now, full = false, ...lists } = { ...LISTS, ...sync };
    for (const kind of ['lifts', 'compartments']) {
      lists[kind] = lists[kind].map(({ id, info, status }) => {
        if (info) infos.set(kind + id, info);
        return { id, info: infos.get(kind + id), status };
      });
    }
    return { now: Math.floor(now), full, ...lists };
  }
  assert.equal(packed.lost, null);
  assert.equal(packed.messages.length, plain.messages.length);
  packed.messages.forEach(([name, payload], index) => {
    const sync = name === 'p' ? unpacker.unpack(payload, false) : unpacker.unpack(payload.packed, true);
    for (const letter of unpacker.memory.recipes.slots.join('')) usedLetters.add(letter);
    assert.deepEqual(
      spelledOut(sync, packedInfos),
      spelledOut(serverSchemas.sync.parse(plain.messages[index][1]), plainInfos),
    );
  });
  assert.deepEqual(packed.updates, plain.updates);
  const replicaOf = ({ client }) => ({
    lifts: client.lifts.all().map(({ id }) => client.extension.known(id)),
    compartments: client.compartments.all(TODAY),
  });
  assert.deepEqual(replicaOf(packed), replicaOf(plain));
}

const literalsOf = ({ messages }) =>
  messages.flatMap(([, payload]) => [payload.packed ?? payload].flat().slice(1));

test('packed syncs say exactly what plain ones say, through edits, streaming, congestion and fresh starts', () => {
  const used = new Set();
  for (let seed = FIRST_SEED; seed < FIRST_SEED + 4; seed++) {
    const random = randomFrom(seed);
    const { clock, world, join, command } = twinWorld(SITE, seed % 2 ? TODAY : random.between(-9e3, 9e3));
    const pairs = [join(), join(), join({ id: 'walker', role: 'player' })];
    for (let step = 0; step < 400; step++) {
      command(anyCommand(random, world));
      const pair = random.pick(pairs);
      if (random.chance(0.15)) pair.congested = random.chance(0.4);
      if (random.chance(0.2)) pair.flush();
      if (random.chance(0.01)) pair.startAgain();
      if (random.chance(0.1))
        world.players.set('walker', { position: [random.between(-300, 800), 0, 0], bucket: 0, alive: true });
      clock.advance(random.between(0, random.pick([20, 600])));
    }
    for (const pair of pairs) {
      expect(() => checkSameSyncs(pair, used), `seed ${seed}`).not.toThrow();
    }
  }
  // These syncs have no timelines, whose two steps have tests of their own.
  expect(LETTERS.filter((letter) => !used.has(letter))).toEqual([STEP.passed, STEP.ahead]);
});

test('a full sync that says nothing new emits nothing, in whatever order the fields once came', () => {
  const { clock, join, command } = twinWorld(SITE);
  const pair = join();
  for (const lift of ['car "1"', 'car \\2']) command({ do: 'load', lift, value: 1 });
  clock.advance(50);
  command({ do: 'hall', bank: 'bank', floor: 4, direction: 'down' });
  clock.advance(100);
  const heard = pair.packed.updates.length;
  pair.startAgain();
  checkSameSyncs(pair);
  expect(pair.packed.updates.slice(heard)).toEqual([]);
});

test('both ends forget the same values when the table is full', () => {
  const { clock, join, command } = twinWorld(TOWER);
  const pair = join();
  const count = TABLE_SLOTS + 50;
  const places = Array.from({ length: count }, (_, x) => x);
  for (const x of [...places, ...places.slice(-100), ...places.slice(0, 100)]) {
    command({ do: 'place', compartment: 'van', position: [x, 7, 0] });
    clock.advance(50);
  }
  checkSameSyncs(pair);
  const timesSent = (x) =>
    literalsOf(pair.packed).filter((value) => value?.[0] === x && value[1] === 7).length;
  expect([timesSent(0), timesSent(count - 1)]).toEqual([2, 1]);
});

function trips(count) {
  const { clock, join, command } = twinWorld(TOWER);
  const pair = join();
  for (let trip = 0; trip < count; trip++) {
    command({ do: 'goto', lift: 'A', floor: trip % 2 ? 0 : 3 });
    clock.advance(15_000.3);
  }
  return { clock, messages: pair.packed.messages, pair };
}

test('a trip like an earlier one takes five messages of digits alone, and under 45 in all', () => {
  const trip = trips(4).messages.slice(-5);
  expect(trip.map(([name, payload]) => [name, typeof payload])).toEqual(Array(5).fill(['p', 'string']));
  expect(trip.map(([, digits]) => digits).join('').length).toBeLessThan(45);
});

/** What a client holds after these messages, and whether it objected. */
function after(clock, messages) {
  const fed = fedClient(clock);
  for (const message of messages) fed.hear(...message);
  return { lost: fed.lost, lift: fed.client.extension.known('A') };
}

test('any one wrong digit, and any lost or repeated message, ends the connection and changes nothing', () => {
  const { clock, messages } = trips(3);
  const [earlier, [, digits]] = [messages.slice(0, -1), messages.at(-1)];
  const refused = { lost: expect.objectContaining({ reason: 'invalid' }), lift: after(clock, earlier).lift };
  expect(after(clock, messages).lost).toBeNull();
  const unpacks = (text) => {
    const unpacker = new Unpacker();
    for (const [name, payload] of earlier) unpacker.unpack(payload.packed ?? payload, name === 'sync');
    return () => unpacker.unpack(text, false);
  };
  for (let at = 0; at < digits.length; at++) {
    for (const wrong of DIGITS.replace(digits[at], ''))
      expect(unpacks(digits.slice(0, at) + wrong + digits.slice(at + 1))).toThrow('damaged or out of turn');
  }
  expect(after(clock, [...earlier, earlier.at(-1)])).toEqual(refused);
  expect(after(clock, [...earlier.slice(0, -1), messages.at(-1)]).lost).toEqual(refused.lost);
});

/** The first message after a full sync, with a right check. */
function second(digits, ...literals) {
  const text = [...digits, digits.reduce(checkWith, 1)].map((digit) => DIGITS[digit]).join('');
  return ['p', literals.length > 0 ? [text, ...literals] : text];
}

test.each([
  ['a handle is wrong', second([1, 9, 0], 'a')],
  ['a handle is wrong', second([1, 0, 0], 'L')],
  ['a slot is empty', second([1, 0, 50])],
  ['a literal is missing', second([1, 0, 0])],
  ['a literal is left over', second([1, 0, 0], 'a', 7)],
  ['a step is unknown', second([1, 0, 0], 'a?')],
  ['a recipe is not text', second([1, 0, 0], 7)],
  ['it is cut short', second([1, 0, 0], 'b')],
  ['a field is wrong', second([1, 0, 0, 0, 0], 'aS', 'state', 'flying')],
  ['a field is wrong', second([1, 0, 0, 40], 'al')],
  ['a field is wrong', second([1, 0, 0, 0], 'aT', 'floor')],
  ['a field is wrong', second([1, 0, 0, 0, 0], 'I', 'floors', 3)],
  ['a field is wrong', second([1, 9, 0, 0, 0], 'LI', 'id', 'B')],
  ['an id is wrong', second([1, 0, 0, 0, 0], 'I', 'id', 'B')],
  ['a state was never sent', second([1, 0, 0], '<a')],
  ['a timeline is wrong', second([1, 0, 0, 0], 'a>', 'ae')],
  ['a timeline is wrong', second([1, 0, 0, 0], 'aet>', Array(9).fill('aht').join('>'))],
  ['a timeline is wrong', second([1, 0, 0, 0, 1, 0], 'aet>', 'adhlqs', [2000, 0.5])],
  ['a field is wrong', second([1, 0, 0, 0, 0, 0], 'aet>', 'afhu>aS', 'state', 'flying')],
  ['its time is wrong', second([0], 'noon')],
  ['a character is not a digit', ['p', 'é']],
  ['it is damaged or out of turn', ['p', '']],
  ['malformed "p" message', ['p', { lifts: [] }]],
])('a packed message is refused whole when %s', (fault, message) => {
  const { clock, messages } = trips(0);
  const { lost, lift } = after(clock, [...messages, message]);
  expect(lost).toMatchObject({ reason: 'invalid', message: expect.stringContaining(fault) });
  expect(lift).toEqual(after(clock, messages).lift);
});

test('plain syncs may come among packed ones, and a full one makes the client forget its handles', () => {
  const { clock, messages, pair } = trips(1);
  const plain = overTheWire(pair.plain.messages);
  const mixed = after(clock, [messages[0], plain[1], ...messages.slice(1)]);
  expect(mixed).toEqual({ lost: null, lift: after(clock, plain).lift });
  expect(after(clock, [messages[0], ...plain])).toEqual(mixed);
  expect(after(clock, [messages[0], plain[0], messages[1]]).lost.message).toContain('out of turn');
});

test('news of a deadline leaves within 50 ms of it, though a busy world wakes only on a beat', () => {
  const lifts = Array.from({ length: 150 }, (_, n) => ({ id: `L${n}`, floors }));
  const { clock, join, command } = twinWorld({ lifts });
  for (const { id } of lifts) {
    command({ do: 'goto', lift: id, floor: 1 });
    clock.advance(7.3);
  }
  const { plain } = join();
  clock.advance(9000);
  const waitsMs = plain.messages
    .slice(1)
    .flatMap(([, { now, lifts: news }]) => news.map(({ status }) => now - status.since));
  expect(waitsMs).toHaveLength(600);
  expect(Math.max(...waitsMs)).toBeLessThan(50.01);
});

test('only a socket that asks for this version of packing gets it', async () => {
  const { plainSocket } = await startServer();
  const heardWith = async (packing) => {
    const { socket, heard } = await plainSocket({ token: TOKEN, packing });
    await socket.emitWithAck('request', { command: { do: 'lock', lift: 'A', value: packing !== 2 } });
    return [heard[1].payload.packed !== undefined, heard[2].name];
  };
  expect(await heardWith(1)).toEqual([true, 'p']);
  expect(await heardWith(2)).toEqual([false, 'sync']);
  expect(await heardWith(undefined)).toEqual([false, 'sync']);
});

test('the protocol page has a row for every step, and its example is a real message', () => {
  const page = readFileSync(new URL('../../docs/protocol.md', import.meta.url), 'utf8');
  const firstCells = page
    .split('## The packed form')[1]
    .match(/^\|[^|]+/gm)
    .join('');
  expect(LETTERS.filter((letter) => !firstCells.includes(`\`${letter}\``))).toEqual([]);
  expect(page).toContain(JSON.stringify(trips(1).messages[3][1]));
});
