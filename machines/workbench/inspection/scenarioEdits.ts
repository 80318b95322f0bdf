import { bankFault } from '../../bank/agreement';
import { quote } from '../../building/reader/wording';
import { compartmentEntry, liftEntry } from '../../building/toBuildingFile';
import { UNSET_PROFILE, type Profile } from '../../lift/profile';
import type { CompartmentInfo } from '../../protocol/compartment';
import type { LiftInfo } from '../../protocol/lift';
import type { EntityInfo, EntityRecord } from './feed';

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A `retune` keeps the values that it does not name, unless they are null. */
const UNSET = Object.fromEntries(Object.keys(UNSET_PROFILE).map((key) => [key, null]));

/** Where a box is has no bearing on what it does. */
const settingsOf = (box: CompartmentInfo): object => compartmentEntry({ ...box, position: [0, 0, 0] });

/** The building of a scenario as its steps leave it. It gives the steps that keep it like the recorded one. */
export class ScenarioEdits {
  readonly caveats = new Set<string>();
  readonly profiles = new Map<string, Profile>();
  readonly lifts = new Map<string, LiftInfo>();
  readonly boxes = new Map<string, CompartmentInfo>();
  /** Edited cars that wait for the rest of their bank to be edited too. */
  private readonly unapplied: LiftInfo[] = [];

  constructor(start: readonly EntityInfo[]) {
    for (const { kind, info } of start) {
      if (kind === 'compartment') this.boxes.set(info.id, info);
      else {
        this.lifts.set(info.id, info);
        if (!this.profiles.has(info.profile)) this.profiles.set(info.profile, info.tuning);
      }
    }
  }

  /** The commands that add a lift or box, or make it as the feed now describes it. */
  describe({ kind, info }: EntityInfo, record: EntityRecord | null): object[] {
    return kind === 'lift' ? [...this.retune(info), ...this.reshape(info)] : this.refit(info, record);
  }

  remove({ kind, info: { id } }: EntityInfo): object[] {
    if (kind === 'compartment')
      return this.boxes.delete(id) ? [{ do: 'removeCompartment', compartment: id }] : [];
    for (const box of this.boxes.values()) if (box.lift === id) this.boxes.delete(box.id);
    return this.lifts.delete(id) ? [{ do: 'remove', lift: id }, ...this.applyAgreed()] : [];
  }

  private retune({ profile, tuning }: LiftInfo): object[] {
    if (isSame(this.profiles.get(profile), tuning)) return [];
    this.profiles.set(profile, tuning);
    return [{ do: 'retune', profile, values: { ...UNSET, ...tuning } }];
  }

  /** A `define` must agree with the bank's other cars, so those whose floors moved together are one `apply`. */
  private reshape(lift: LiftInfo): object[] {
    const before = this.lifts.get(lift.id);
    if (before && isSame(liftEntry(before), liftEntry(lift))) return [];
    this.lifts.set(lift.id, lift);
    this.unapplied.push(lift);
    return this.applyAgreed();
  }

  private applyAgreed(): object[] {
    if (this.unapplied.some((lift) => bankFault(lift, this.lifts.values()) !== null)) return [];
    const changes = this.unapplied
      .splice(0)
      .map((lift) => ({ kind: 'lift', id: lift.id, after: liftEntry(lift) }));
    return changes.length > 1
      ? [{ do: 'apply', changes }]
      : changes.map(({ after }) => ({ do: 'define', definition: after }));
  }

  private refit(box: CompartmentInfo, record: EntityRecord | null): object[] {
    const before = this.boxes.get(box.id);
    if (before && isSame(settingsOf(before), settingsOf(box))) return [];
    if (before && record?.state !== 'closed')
      this.caveats.add(
        `Box ${quote(box.id)}: it was edited while it was out, and the scenario closes it then.`,
      );
    const removal = this.remove({ kind: 'compartment', info: box });
    this.boxes.set(box.id, box);
    return [...removal, { do: 'adoptCompartment', definition: compartmentEntry(box) }];
  }
}
