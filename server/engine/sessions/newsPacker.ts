import { codeOf, spellNumber } from '../../../machines/protocol/digits';
import type { Effect, RiderNews, Vitals } from '../../../machines/rider/messages';
import {
  checkOf,
  expected,
  GONE,
  layoutOf,
  originRow,
  selfRow,
  stanceRow,
  USUAL,
  type Layout,
  type Row,
} from '../../../machines/rider/packedNews';

type Label = Readonly<Record<string, unknown>>;

const NO_ROW: Row = [];

function write(codes: number[], number: number): number[] {
  spellNumber(number, (digit) => codes.push(codeOf(digit)));
  return codes;
}

const digitsOf = (number: number): string => String.fromCharCode(...write([], number));

/** Empty if nothing has changed. */
function spellChange(layout: Layout, before: Row, after: Row): string {
  const codes: number[] = [];
  let [mask, bit, start] = [0, 1, 0];
  for (const length of layout.groups) {
    const end = start + length;
    let isSame = true;
    for (let index = start; index < end && isSame; index++) isSame = after[index] === (before[index] ?? 0);
    for (let index = start; index < end && !isSame; index++) {
      const gap = (after[index] ?? 0) - expected(layout, index, before, after);
      write(codes, gap < 0 ? -2 * gap - 1 : 2 * gap);
    }
    if (!isSame) mask += bit;
    bit *= 2;
    start = end;
  }
  return mask === 0 ? '' : String.fromCharCode(codeOf(mask), ...codes);
}

/** Something that can be in sight. It lasts as long as its label does. */
class Thing {
  /** In the news that is being packed, and not yet written. */
  isDue = false;
  private row = NO_ROW;
  private from: Row | undefined;
  private change = '';
  private readonly layout: Layout;

  constructor(readonly label: Label) {
    this.layout = layoutOf(label);
  }

  get now(): Row {
    return this.row;
  }

  set now(row: Row) {
    this.row = row;
    this.from = undefined;
  }

  get whole(): string {
    return spellChange(this.layout, NO_ROW, this.row) || digitsOf(0);
  }

  /** All who got the last update hold the same row, so the change is spelt once for them. */
  changeFrom(before: Row): string {
    if (before !== this.from) this.change = spellChange(this.layout, before, this.row);
    this.from = before;
    return this.change;
  }
}

const unless = <Value>(usual: Value, value: Value): Value | undefined =>
  value === usual ? undefined : value;

/** JSON leaves out what is undefined. */
const labelOf = (name: Label, vitals: Vitals, lift: string | null): Label =>
  Object.assign(name, {
    life: unless<number>(USUAL.life, vitals.life),
    health: unless<number>(USUAL.health, vitals.health),
    alive: unless(USUAL.alive, vitals.alive),
    lift: unless(USUAL.lift, lift),
    weapon: vitals.weapon,
  });

const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * 1000) / 1000 : value;

type Kind = 'self' | 'rider' | 'cabin' | 'lying';

function isSameLabel(a: Label, b: Label): boolean {
  for (const field in a) if (a[field] !== b[field]) return false;
  return true;
}

/** One round of news, in which each thing is made once and serves all who see it. */
export class NewsRound {
  private readonly things: Record<Kind, Map<string | object, Thing>> = {
    self: new Map(),
    rider: new Map(),
    cabin: new Map(),
    lying: new Map(),
  };
  private readonly earlier: NewsRound['things'] | undefined;
  private readonly effects = new Map<Effect, unknown>();

  constructor(last?: NewsRound) {
    this.earlier = last?.things;
  }

  thingsIn(news: RiderNews): Thing[] {
    const { rider, cabin, lying } = this.things;
    const { id, body, nearWeapon, stepsASend } = news.self;
    const own = labelOf({ self: id, nearWeapon, stepsASend, pushedAt: body.pushedAt }, news.self, body.lift);
    const things = [this.make('self', id, own, selfRow(news))];
    for (const other of news.others) {
      const { id: name, stance } = other;
      const { lift } = stance;
      things.push(
        rider.get(name) ?? this.make('rider', name, labelOf({ rider: name }, other, lift), stanceRow(stance)),
      );
      if (lift !== null)
        things.push(cabin.get(lift) ?? this.make('cabin', lift, { cabin: lift }, originRow(other.origin)));
    }
    // Buckets use the same ids for their weapons.
    for (const weapon of news.weapons)
      things.push(lying.get(weapon) ?? this.make('lying', weapon, { lying: weapon }, NO_ROW));
    return things;
  }

  shorten(effect: Effect): unknown {
    return (
      this.effects.get(effect) ?? keep(this.effects, effect, JSON.parse(JSON.stringify(effect, rounded)))
    );
  }

  private make(kind: Kind, key: string | object, label: Label, row: Row): Thing {
    const known = this.earlier?.[kind].get(key);
    const thing = known && isSameLabel(known.label, label) ? known : new Thing(label);
    thing.now = row;
    return keep(this.things[kind], key, thing);
  }
}

function keep<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): Value {
  map.set(key, value);
  return value;
}

/** Packs one connection's news, as the difference from what it was last sent, however long ago that was. */
export class NewsPacker {
  private held: Thing[] = [];
  private rows: Row[] = [];
  private count = 0;

  pack(news: RiderNews, round: NewsRound): string | unknown[] {
    const inSight = round.thingsIn(news);
    for (const thing of inSight) thing.isDue = true;
    const held: Thing[] = [];
    let [steps, passed, index] = ['', 0, 0];
    for (const thing of this.held) {
      const before = this.rows[index++] ?? NO_ROW;
      const step = thing.isDue ? thing.changeFrom(before) : digitsOf(GONE);
      if (thing.isDue) held.push(thing);
      thing.isDue = false;
      if (step === '') passed++;
      else {
        steps += passed > 0 ? digitsOf(GONE + passed) + step : step;
        passed = 0;
      }
    }
    const labels: object[] = [];
    let digits = digitsOf(Math.min(this.count, 1));
    for (const thing of inSight) {
      if (!thing.isDue) continue;
      thing.isDue = false;
      held.push(thing);
      labels.push(thing.label);
      digits += thing.whole;
    }
    [this.held, this.rows] = [held, held.map((thing) => thing.now)];
    const effects = news.effects.map((effect) => round.shorten(effect));
    const literals = labels.length + effects.length > 0 ? [labels, effects] : [];
    digits += steps;
    digits += checkOf(this.count++, digits, literals);
    return literals.length > 0 ? [digits, ...literals] : digits;
  }
}
