import { expect, test, vi } from 'vitest';
import { SIDES } from '../../../machines/lift/shaft';
import { standingBody, stanceOf } from '../../../machines/rider/body';
import { checkOf } from '../../../machines/rider/packedNews';
import { NewsPacker, NewsRound } from '../../../server/engine/sessions/newsPacker';
import { NewsReader } from '../../../web/riders/newsReader';
import { randomFrom } from '../../support/random';
import { overTheWire } from '../../support/virtualNetwork';

const SEEDS = [1, 2, 3, 4];
const NAMES = ['', 'ü"\\', '__proto__', '😀', ...Array.from({ length: 70 }, (_, n) => `p${n}`)];

/** Rounds of news in which anything may change, by a little or by a lot, and anyone may come or go. */
function* rounds(seed, count) {
  const { between, below, chance, pick } = randomFrom(seed);
  const drift = (value) =>
    chance(0.6) ? value : chance(0.1) ? 0 : value + between(-1, 1) * 10 ** between(-5, chance(0.02) ? 9 : 1);
  const sometimes = (value, others) => (chance(0.03) ? pick(others) : value);
  const flip = (value) => value !== chance(0.1);
  const stir = ({ life, health, alive, weapon, body }) => ({
    life: life + Number(chance(0.02)),
    health: sometimes(health, [0, 33.3, 100]),
    alive: sometimes(alive, [true, false]),
    weapon: sometimes(weapon, [undefined, 'default', '']),
    body: {
      lift: sometimes(body.lift, [null, 'A', 'B']),
      position: body.position.map(drift),
      velocity: body.velocity.map(drift),
      ...Object.fromEntries(['yaw', 'pitch', 'bodyYaw', 'at'].map((key) => [key, drift(body[key])])),
      ...Object.fromEntries(
        ['grounded', 'sliding', 'aiming', 'turning'].map((key) => [key, flip(body[key])]),
      ),
      jump: sometimes(body.jump, [null, 'hop', 'short', 'long']),
      flags: below(16),
      pushedAt: sometimes(body.pushedAt, [null, ...SIDES]),
    },
  });
  const vitals = (id, { life, health, alive, weapon }) => ({
    id,
    life,
    health,
    alive,
    weapon,
    armed: weapon !== undefined,
  });
  const born = { life: 0, health: 100, alive: true, body: standingBody([0, 0, 0], 1.7e12) };
  let [me, riders, seen] = [born, NAMES.map(() => born), NAMES.map(() => true)];
  let origins = { A: [0, 0, 0], B: [5, 5, 5] };
  for (let round = 0; round < count; round++) {
    const stirring = pick([0, 0.05, 0.5, 1]);
    [me, riders] = [stir(me), riders.map((rider) => (chance(stirring) ? stir(rider) : rider))];
    seen = seen.map((is) => is !== chance(stirring / 10));
    origins = { A: origins.A.map(drift), B: origins.B };
    yield {
      at: 1.7e12 + (round * 1000) / 20.1,
      self: {
        ...vitals('me', me),
        body: me.body,
        acknowledged: chance(0.02) ? 2 ** 40 : round * 3,
        nearWeapon: sometimes(null, ['w']),
        stepsASend: sometimes(undefined, [3]),
      },
      others: riders
        .map((rider, n) => ({
          ...vitals(NAMES[n], rider),
          stance: stanceOf(rider.body),
          origin: origins[rider.body.lift] ?? [0, 0, 0],
        }))
        .filter((_, n) => seen[n]),
      weapons: chance(0.8)
        ? [{ id: 'w', lift: sometimes(null, ['A']), position: [1 / 3, 2, 0], kind: 'default' }]
        : [],
      effects: chance(0.1)
        ? [{ type: 'shot', by: 'p1', at: 5, origin: [1 / 3, 0, 0], velocity: [90, 0, 0] }]
        : [],
    };
  }
}

/** The server's end and a client's, with no network between. */
function ends() {
  const asked = vi.fn();
  const end = { asked, packer: new NewsPacker(), reader: new NewsReader(asked), round: new NewsRound() };
  end.pack = (news) => overTheWire(end.packer.pack(news, (end.round = new NewsRound(end.round))));
  return end;
}

const to = (per) => (value) => Math.round(value * per) / per || 0;

/** What the manual promises: the own body exact, and others to 1 mm, 0.1 m/s and 0.005 radians. */
const promised = (news) => ({
  ...news,
  others: news.others.map(({ stance, origin, ...vitals }) => ({
    ...vitals,
    origin: origin.map(to(1000)),
    stance: {
      ...stance,
      position: stance.position.map(to(1000)),
      velocity: stance.velocity.map(to(10)),
      ...Object.fromEntries(['yaw', 'pitch', 'bodyYaw'].map((key) => [key, to(200)(stance[key])])),
    },
  })),
  effects: news.effects.map((effect) => ({ ...effect, origin: effect.origin.map(to(1000)) })),
});

const inOrder = (news) => ({ ...news, others: news.others.toSorted((a, b) => (a.id < b.id ? -1 : 1)) });
const expectToGive = (read, news) => expect(inOrder(read)).toEqual(inOrder(promised(news)));

test.each(SEEDS)(
  'seed %i: watchers who share rounds each read what was meant, whichever they skip',
  (seed) => {
    const { chance } = randomFrom(-seed);
    const watchers = [1, 0.5, 0.1].map((odds) => ({ odds, ...ends() }));
    let round;
    for (const news of rounds(seed, 100)) {
      round = new NewsRound(round);
      for (const [n, { odds, packer, reader }] of watchers.entries()) {
        if (!chance(odds)) continue;
        const others = news.others.filter((_, index) => n === 0 || index % 3 !== n);
        const own = { ...news, self: { ...news.self, id: `me${n}` }, others };
        expectToGive(reader.read(overTheWire(packer.pack(own, round))), own);
      }
    }
    for (const { asked } of watchers) expect(asked).not.toHaveBeenCalled();
  },
);

test('riders who stand still cost nothing, in a moving cabin too', () => {
  function lengthWith(count) {
    const [{ pack }, [first]] = [ends(), rounds(1, 1)];
    const at = (height) => ({
      ...first,
      effects: [],
      others: Array.from({ length: count }, (_, n) => ({
        ...first.others[0],
        id: `p${n}`,
        stance: stanceOf(standingBody([n / 7, 1 / 3, 0], 0, n % 2 ? null : 'A')),
        origin: [0, 0, n % 2 ? 0 : height],
      })),
    });
    pack(at(1));
    return pack(at(1.5)).length;
  }
  expect(lengthWith(32)).toBe(lengthWith(1));
});

test.each(SEEDS)('seed %i: a message with a wrong character, or cut short, changes nothing', (seed) => {
  const [{ below }, { pack, reader }] = [randomFrom(-seed), ends()];
  for (const news of rounds(seed, 40)) {
    const message = pack(news);
    const [digits, ...literals] = [message].flat();
    const damaged = Array.from({ length: 10 }, () => {
      const at = below(digits.length);
      const wrong = String.fromCharCode(32 + ((digits.charCodeAt(at) - 32 + 1 + below(94)) % 95));
      return [digits.slice(0, at) + wrong + digits.slice(at + 1), ...literals];
    });
    damaged.push(
      [digits.slice(0, below(digits.length)), ...literals],
      [digits, [{ rider: 'x' }], []],
      [],
      [7],
      '',
    );
    if (literals[0]?.length > 0) damaged.push([digits, literals[0].with(0, { cabin: 'Z' }), literals[1]]);
    for (const one of damaged) expect(reader.read(one)).toBeUndefined();
    expectToGive(reader.read(message), news);
  }
});

test.each([
  ['a number with no end', '$' + '|'.repeat(100_000)],
  ['a number cut off', '$$|'],
  ['a character that is no digit', '$$\\####'],
  ['more things than are held', '$' + '#'.repeat(500)],
  ['the rider itself gone', '$C'],
])('a right check does not let %s through', (_, digits) => {
  const [{ pack, reader }, [first, second]] = [ends(), rounds(1, 2)];
  reader.read(pack(first));
  expect(reader.read(digits + checkOf(1, digits, []))).toBeUndefined();
  expectToGive(reader.read(pack(second)), second);
});

test('after a lost message nothing is read, and a fresh start is asked for once a second until it comes', () => {
  const [end, all] = [ends(), [...rounds(1, 30)]];
  end.reader.read(end.pack(all[0]));
  end.pack(all[1]);
  expect(all.slice(2, 27).map((news) => end.reader.read(end.pack(news)))).toEqual(Array(25).fill(undefined));
  expect(end.asked).toHaveBeenCalledTimes(2);
  end.packer = new NewsPacker();
  for (const news of all.slice(27)) expectToGive(end.reader.read(end.pack(news)), news);
});

test('a repeated message is not applied twice', () => {
  const [{ pack, reader }, all] = [ends(), [...rounds(2, 3)]];
  const messages = all.map(pack);
  const read = [0, 1, 1, 2].map((n) => reader.read(messages[n])?.at);
  expect(read).toEqual([all[0].at, all[1].at, undefined, all[2].at]);
});
