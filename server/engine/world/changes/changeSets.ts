import { createNanoEvents } from 'nanoevents';
import * as z from 'zod/mini';
import { linesOf } from '../../../../machines/building/changes/wording';
import { listOf } from '../../../../machines/building/reader/wording';
import {
  changesSchema,
  setReportSchema,
  type Change,
  type Outcome,
  type SetReport,
} from '../../../../machines/protocol/changes';
import { OK, refuse, type Result } from '../../../../machines/protocol/result';
import type { ScheduledTask } from '../entities';
import { OPERATOR_OWNER, type Entity } from '../entity';
import { carryOut, type Changeable } from './carryOut';
import { planChanges, type Plan } from './plan';

const MAX_WAITING = 16;
const MAX_ENDED = 32;
const MAX_WAIT_MS = 300_000;
const RETRY_MS = 1000;
export const SUMMARY_LINES = 20;

/** As it is stored. */
export const setsSchema = z.object({
  /** The building's name, once a set has changed it. */
  name: z.optional(z.string()),
  count: z.int(),
  waiting: z.array(z.object({ report: setReportSchema, owner: z.string(), changes: changesSchema })),
  ended: z.array(setReportSchema),
});
export type Sets = z.infer<typeof setsSchema>;
type Waiting = Sets['waiting'][number];

export const NO_SETS: Sets = { count: 0, waiting: [], ended: [] };

/**
 * Applies sets of changes, each whole or not at all. One that would move a travelling cabin waits here. The lifts
 * that it waits for are held at their next stops, since two busy lifts might never stand at the same time.
 */
export class ChangeSets implements ScheduledTask {
  /** `ended`: a set that was waiting has applied, or has been refused. */
  readonly events = createNanoEvents<{
    ended: (set: SetReport, result: Result, at: number) => void;
    renamed: () => void;
  }>();
  /** Replaced whole at each change, so that the journal can tell. */
  state = NO_SETS;

  constructor(private readonly world: Changeable) {
    const { entities } = world;
    const notice = ({ kind, info }: Entity): void => {
      if (kind === 'lift' && this.state.waiting.some(({ report }) => report.waitsFor.includes(info.id)))
        entities.schedule(this, entities.present);
    };
    entities.events.on('changed', notice);
    entities.events.on('removed', notice);
  }

  get reports(): SetReport[] {
    return [...this.state.waiting.map(({ report }) => report), ...this.state.ended];
  }

  /** Before the lifts come back, so that those which were held catch up held. */
  restore(state: Sets, now: number): void {
    this.state = state;
    this.world.entities.awaitedLifts = this.awaited();
    if (state.waiting.length > 0) this.world.entities.schedule(this, now);
  }

  apply(by: string, owner: string, changes: Change[], isDryRun: boolean, now: number): Result<Outcome> {
    const planned = planChanges(this.world, owner, changes);
    if (!planned.ok) return planned;
    const { outcome } = planned.plan;
    const { waitsFor } = outcome;
    if (waitsFor.length > 0 && this.state.waiting.length >= MAX_WAITING)
      return refuse('limit_reached', `${MAX_WAITING} sets of changes are waiting already. Withdraw one.`);
    if (isDryRun) return { ok: true, ...outcome };
    if (waitsFor.length === 0) {
      this.enact(owner, planned.plan, now);
      return { ok: true, ...outcome };
    }
    const count = this.state.count + 1;
    // The bucket tells a cluster where the set waits.
    const id = `${this.world.entities.lifts.get(waitsFor[0] ?? '')?.info.bucket}-${count}`;
    const summary = linesOf(outcome, SUMMARY_LINES);
    const report = { id, by, at: now, waitsFor, summary, state: 'waiting' } as const;
    // A scope's object is its own, and it may go on to change it.
    const kept = JSON.parse(JSON.stringify(changes)) as Change[];
    this.update({ count, waiting: [...this.state.waiting, { report, owner, changes: kept }] });
    this.holdLifts(now);
    return { ok: true, ...outcome, set: id };
  }

  withdraw(owner: string, id: string, now: number): Result {
    const set = this.state.waiting.find(({ report }) => report.id === id);
    if (!set) {
      const state = this.state.ended.find((report) => report.id === id)?.state;
      return refuse('invalid', state ? `Set ${id} was ${state} already.` : `No set "${id}" is waiting.`);
    }
    if (owner !== OPERATOR_OWNER && owner !== set.owner) return refuse('not_owner');
    this.end(set, { state: 'withdrawn' });
    this.holdLifts(now);
    return OK;
  }

  withdrawAllOf(owner: string, now: number): void {
    for (const set of this.state.waiting) if (set.owner === owner) this.withdraw(owner, set.report.id, now);
  }

  run(at: number): void {
    const { entities } = this.world;
    if (this.state.waiting.length === 0) return;
    if (entities.isStoreFailing) {
      entities.schedule(this, Math.max(at, entities.present) + RETRY_MS);
      return;
    }
    entities.events.emit('deciding');
    for (const set of this.state.waiting) this.review(set, at);
    this.holdLifts(at);
  }

  private review(set: Waiting, at: number): void {
    const { report, owner } = set;
    const planned = planChanges(this.world, owner, set.changes);
    const moving = planned.ok ? planned.plan.outcome.waitsFor : [];
    if (moving.length > 0 && at < report.at + MAX_WAIT_MS) {
      const waitsFor = [...new Set([...report.waitsFor, ...moving])];
      const grown = { ...set, report: { ...report, waitsFor } };
      if (waitsFor.length > report.waitsFor.length)
        this.update({ waiting: this.state.waiting.map((one) => (one === set ? grown : one)) });
      return;
    }
    const late = `Lift ${listOf(moving, 'and')} did not come to a floor in ${MAX_WAIT_MS / 60_000} minutes.`;
    const result = moving.length > 0 ? refuse('busy', late) : planned;
    if (result.ok) this.enact(owner, result.plan, at);
    this.end(set, result.ok ? { state: 'applied' } : { state: 'refused', message: result.message });
    this.events.emit('ended', report, result.ok ? OK : result, at);
  }

  private enact(owner: string, plan: Plan, at: number): void {
    if (plan.name !== this.world.name) {
      this.update({ name: plan.name });
      this.events.emit('renamed');
    }
    carryOut(this.world, owner, plan, at);
  }

  private end(set: Waiting, how: Pick<SetReport, 'state' | 'message'>): void {
    const { waiting, ended } = this.state;
    this.update({
      waiting: waiting.filter((one) => one !== set),
      ended: [{ ...set.report, ...how }, ...ended].slice(0, MAX_ENDED),
    });
  }

  /** No lift is held for the sake of a paused one, which may never arrive, nor against a fire alarm. */
  private awaited(): Set<string> {
    const statusOf = (id: string): { state?: string; service?: string | undefined } =>
      this.world.entities.lifts.get(id)?.status ?? {};
    return new Set(
      this.state.waiting
        .flatMap(({ report: { waitsFor } }) =>
          waitsFor.some((id) => statusOf(id).state === 'paused') ? [] : waitsFor,
        )
        .filter((id) => !statusOf(id).service?.startsWith('fire')),
    );
  }

  private holdLifts(at: number): void {
    const { entities } = this.world;
    const before = entities.awaitedLifts;
    const giveUpAt = Math.min(...this.state.waiting.map(({ report }) => report.at + MAX_WAIT_MS));
    entities.awaitedLifts = this.awaited();
    entities.undoSteps?.push(() => (entities.awaitedLifts = before));
    for (const id of new Set([...before, ...entities.awaitedLifts])) {
      const lift = entities.lifts.get(id);
      if (lift) entities.updateHold(lift, at);
    }
    entities.schedule(this, Number.isFinite(giveUpAt) ? giveUpAt : null);
  }

  private update(fields: Partial<Sets>): void {
    const { entities } = this.world;
    const before = this.state;
    this.state = { ...before, ...fields };
    entities.undoSteps?.push(() => {
      this.state = before;
      entities.schedule(this, entities.present);
    });
  }
}
