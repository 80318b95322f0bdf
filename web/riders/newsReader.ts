import type { Vec3 } from '../../machines/math';
import { digitOf, LAST_DIGITS, RADIX } from '../../machines/protocol/digits';
import { riderNewsSchema, type RiderNews, type Vitals } from '../../machines/rider/messages';
import {
  checkOf,
  expected,
  GONE,
  layoutOf,
  originFrom,
  packedNewsSchema,
  selfFrom,
  stanceFrom,
  type Label,
  type Row,
} from '../../machines/rider/packedNews';

/** A second's worth. If the fresh start is lost too, it is asked for again after so many. */
const FAULTS_AN_ASK = 20;

interface Thing {
  readonly label: Label;
  readonly row: Row;
}

class Digits {
  /** False once a read has met something that is no number. */
  isSound = true;
  private at = 0;

  constructor(private readonly text: string) {}

  get hasMore(): boolean {
    return this.isSound && this.at < this.text.length;
  }

  number(): number {
    for (let sum = 0, weight = 1; Number.isSafeInteger(weight); weight *= RADIX) {
      const digit = digitOf(this.text.charCodeAt(this.at++));
      if (digit < 0) break;
      if (digit < LAST_DIGITS) return sum + digit * weight;
      sum += (digit - LAST_DIGITS) * weight;
    }
    this.isSound = false;
    return 0;
  }

  change({ label, row: before }: Thing, mask: number): Thing {
    const layout = layoutOf(label);
    const row: number[] = [];
    for (const [group, length] of layout.groups.entries()) {
      for (let left = length; left > 0; left--) {
        if (mask & (1 << group)) {
          const gap = this.number();
          row.push(expected(layout, row.length, before, row) + (gap % 2 ? -(gap + 1) / 2 : gap / 2));
        } else row.push(before[row.length] ?? 0);
      }
    }
    return { label, row };
  }
}

const vitalsOf = (id: string, { life, health, alive, weapon }: Omit<Vitals, 'id' | 'armed'>): Vitals => ({
  id,
  life,
  health,
  alive,
  armed: weapon !== undefined,
  ...(weapon !== undefined && { weapon }),
});

function newsOf(things: readonly Thing[], effects: RiderNews['effects']): RiderNews | undefined {
  const origins = new Map<string | null, Vec3>([[null, [0, 0, 0]]]);
  for (const { label, row } of things) if ('cabin' in label) origins.set(label.cabin, originFrom(row));
  const others: RiderNews['others'][number][] = [];
  const weapons: RiderNews['weapons'][number][] = [];
  let own: Pick<RiderNews, 'at' | 'self'> | undefined;
  for (const { label, row } of things) {
    if ('lying' in label) weapons.push(label.lying);
    else if ('rider' in label) {
      const origin = origins.get(label.lift);
      if (!origin) return undefined;
      others.push({ ...vitalsOf(label.rider, label), stance: stanceFrom(row, label.lift), origin });
    } else if ('self' in label) {
      const [{ at, acknowledged, body }, { lift, pushedAt, nearWeapon, stepsASend }] = [selfFrom(row), label];
      const self = {
        ...vitalsOf(label.self, label),
        acknowledged,
        nearWeapon,
        stepsASend,
        body: { ...body, lift, pushedAt },
      };
      // Two halves can spell what is no number.
      own = riderNewsSchema.safeParse({ at, self, others: [], weapons: [], effects: [] }).data;
    }
  }
  return own && { ...own, others, weapons, effects };
}

/** Reads a rider's news, plain or packed. A message that is damaged, or follows a lost one, changes nothing. */
export class NewsReader {
  private held: readonly Thing[] = [];
  private count = 0;
  private faults = 0;

  constructor(private readonly askForFreshStart: () => void) {}

  read(payload: unknown): RiderNews | undefined {
    const parts: unknown = typeof payload === 'string' ? [payload] : payload;
    if (!Array.isArray(parts)) return riderNewsSchema.safeParse(payload).data;
    const news = this.unpack(parts);
    if (news) this.faults = 0;
    else if (this.faults++ % FAULTS_AN_ASK === 0) this.askForFreshStart();
    return news;
  }

  private unpack(parts: readonly unknown[]): RiderNews | undefined {
    const parsed = packedNewsSchema.safeParse(parts.length === 1 ? [parts[0], [], []] : parts).data;
    if (!parsed) return undefined;
    const [text, labels, effects] = parsed;
    const digits = new Digits(text.slice(0, -2));
    const [before, count] = digits.number() === 0 ? [[], 0] : [this.held, this.count];
    if (checkOf(count, text.slice(0, -2), parts.slice(1)) !== text.slice(-2)) return undefined;
    const added = labels.map((label) => digits.change({ label, row: [] }, digits.number()));
    const kept: Thing[] = [];
    let next = 0;
    while (digits.hasMore) {
      const [step, thing] = [digits.number(), before[next]];
      if (!thing) return undefined;
      if (step < GONE) kept.push(digits.change(thing, step));
      else for (const passed of before.slice(next, next + step - GONE)) kept.push(passed);
      next += Math.max(1, step - GONE);
    }
    const held = [...kept, ...before.slice(next), ...added];
    const news = digits.isSound ? newsOf(held, effects) : undefined;
    if (news) [this.held, this.count] = [held, count + 1];
    return news;
  }
}
