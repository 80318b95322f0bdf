import { createNanoEvents } from 'nanoevents';
import type { Clock } from '../../machines/clock';
import type { AuditEntry } from '../../machines/protocol/reports';
import type { Command } from '../../machines/protocol/command';
import { may, MAY_OPERATE } from '../../machines/protocol/identity';
import type { Request } from '../../machines/protocol/messages';
import { OK, refuse, type Refusal, type Result } from '../../machines/protocol/result';
import type { Journal } from './storage/journal';
import { Outbox } from './storage/outbox';
import type { Stored } from './storage/store';
import { actsAsPlayer, type Principal } from './world/admission';
import { answerKey, Answers, type Answer } from './storage/answers';
import { AuditLog, type Audited } from './storage/auditLog';
import { RateLimit } from './rateLimit';
import type { Notice } from './world/riders/notices';
import { senderKey } from './world/senders';
import type { World } from './world/world';

export type Respond = (result: Result) => void;

export interface Durability {
  readonly journal: Journal;
  readonly earlier: Pick<Stored, 'answers' | 'audit'> | null;
  /** Calls back once the requests that have already arrived are read, so that they share one commit. */
  readonly defer: (callback: () => void) => void;
}

export interface AuthorityEvents {
  answered: (who: Principal, command: Command, result: Result) => void;
  committed: (requests: number) => void;
  woke: (lateMs: number) => void;
  /** The deadlines of one wake took longer than a batch's time. */
  overran: (tookMs: number) => void;
  riderNoticed: (notice: Notice) => void;
  storeFailed: (error: unknown) => void;
}

/** A request that has been applied, and waits for its commit. */
interface Applied {
  readonly result: Result;
  readonly respond: Respond;
  readonly answer?: Answer | undefined;
  readonly audited?: AuditEntry | undefined;
}

const RETRY_MS = 1000;
/**
 * Waking costs more than the deadline that it serves, so a busy world wakes only this often, when clients get their
 * updates. Each deadline still fires stamped with its own time, and a request or a read catches up first.
 */
export const BATCH_MS = 50;
const BUSY_DEADLINES = 128;
const NOT_STORED = refuse('unavailable', 'The server could not store the change, so it was not made.');

/** Runs a world on a clock, and answers a request only once its effect is stored. */
export class Authority {
  readonly events = createNanoEvents<AuthorityEvents>();
  readonly audit: AuditLog;
  /** Whoever tells of each change, and not only of the latest state, tells it through here. */
  readonly outbox: Outbox;
  private readonly durability: Omit<Durability, 'earlier'> | undefined;
  private readonly answers = new Answers();
  private readonly rates = new RateLimit();
  private readonly stopFollowingScripts: () => void;
  private batch: Applied[] = [];
  private wake: { readonly at: number; readonly cancel: () => void } | null = null;
  private cancelRetry: (() => void) | null = null;
  private promptListeners = 0;
  private stopped = false;
  private refusingBatch = false;
  /** The newest audit entry in the store. Those of a failed commit go with the next one. */
  private storedAudit: number;

  constructor(
    readonly world: World,
    readonly clock: Clock,
    durability?: Durability,
  ) {
    // `earlier` may be a whole store's content, which must not be kept.
    this.durability = durability && { journal: durability.journal, defer: durability.defer };
    const defer = durability?.defer;
    this.outbox = new Outbox(defer ? () => defer(() => this.commitNews()) : null);
    this.audit = new AuditLog(world.limits.maxAuditEntries, durability?.earlier?.audit);
    this.storedAudit = this.audit.newestNumber;
    world.events.on('deciding', () => {
      if (this.durability && !world.entities.undoSteps) this.beginUndoable();
    });
    world.changeSets.events.on('ended', ({ id, by, summary }, result, at) => {
      const what = { do: 'apply', set: id, changes: summary };
      const entry = this.audit.add(by, what, result, at);
      world.entities.undoSteps?.push(() => this.audit.markUnavailable(entry));
    });
    world.supervisors.events.on('stirred', (supervisor) => {
      supervisor.stir(clock.now());
      this.scheduleWake();
    });
    this.stopFollowingScripts = world.scripts.events.on('replaced', () => {
      // A failed write cannot take the new scripts back, so they stay out of the batch that is waiting.
      world.supervisors.reload(this.present());
      this.present();
    });
    // Nobody could retry while the server was down, so that time does not count against an answer.
    for (const answer of durability?.earlier?.answers ?? [])
      this.answers.remember({ ...answer, at: clock.now() });
    this.catchUp();
  }

  get isBusy(): boolean {
    return this.world.entities.deadlineCount >= BUSY_DEADLINES;
  }

  /** Brings the world up to the present, and returns that instant. */
  catchUp(): number {
    const now = this.clock.now();
    this.world.advance(now);
    this.scheduleWake();
    return now;
  }

  /** The instant to show. Nothing is shown before it is stored. */
  present(): number {
    const now = this.catchUp();
    this.commit();
    return now;
  }

  /** Until the returned function is called, a busy world also wakes between batches. */
  keepPrompt(): () => void {
    this.promptListeners++;
    this.scheduleWake();
    return () => {
      this.promptListeners--;
    };
  }

  /** Whether changes can be stored. It tries a failed write again, so health returns with no request. */
  checkStore(): boolean {
    if (this.world.entities.isStoreFailing) this.commit();
    return !this.world.entities.isStoreFailing && !this.stopped;
  }

  /** Without a store it responds before it returns. `refusal` is one that the caller has already found. */
  request(
    who: Principal,
    { id, command, refusal }: Request & { readonly refusal?: Refusal | null },
    respond: Respond,
  ): void {
    const key = id === undefined ? undefined : answerKey(who, id);
    const earlier = key === undefined ? undefined : this.answers.recall(key);
    const answered: Respond = (result) => {
      this.events.emit('answered', who, command, result);
      respond(result);
    };
    // The first try may itself be waiting for its commit, and may yet be taken back.
    if (earlier) {
      this.commit();
      respond(this.answers.recall(key ?? '') ?? NOT_STORED);
    } else if (!this.isWithinRate(who)) answered(refuse('rate_limited'));
    else {
      this.apply((at) => {
        const result = refusal ?? this.world.execute(who, command, at);
        const answer = key === undefined ? undefined : { key, result, at };
        if (answer) this.answers.remember(answer);
        const isOperator = who.role !== 'scope' && !actsAsPlayer(who);
        return {
          result,
          respond: answered,
          answer,
          audited: isOperator ? this.audit.addCommand(who.id, command, result, at) : undefined,
        };
      }, answered);
    }
  }

  ask(who: Principal, request: Request): Promise<Result> {
    return new Promise((resolve) => this.request(who, request, resolve));
  }

  /** Audits what an operator did other than by a command. */
  record(who: string, what: Audited, result: Result): void {
    this.audit.add(who, what, result, this.clock.now());
    this.commit();
  }

  stopScope(scope: string): Promise<Result> {
    return new Promise((respond) => {
      this.apply((at) => (this.world.stopScope(scope, at), { result: OK, respond }), respond);
    });
  }

  /** Stores what has changed. It runs before state is shown to anyone, so no revision is ever seen and then lost. */
  commit(): void {
    if (!this.durability || this.stopped) return;
    // Each answer is preceded by its sender's updates, which would try the failed write once more.
    if (this.refusingBatch && this.batch.length === 0) return;
    const { entities } = this.world;
    const [batch, undoSteps] = [this.batch, entities.undoSteps ?? []];
    [this.batch, entities.undoSteps] = [[], null];
    const answers = batch.flatMap(({ answer }) => (answer?.result.ok ? [answer] : []));
    try {
      this.durability.journal.write(this.clock.now(), answers, this.audit.after(this.storedAudit));
    } catch (error) {
      entities.isStoreFailing = true;
      this.retrySoon();
      this.takeBack(batch, undoSteps);
      this.events.emit('storeFailed', error);
      this.refuseAll(batch);
      return;
    }
    this.storedAudit = this.audit.newestNumber;
    const hasRecovered = entities.isStoreFailing;
    entities.isStoreFailing = false;
    this.outbox.release(true);
    if (batch.length > 0) this.events.emit('committed', batch.length);
    for (const { result, respond } of batch) respond(result);
    if (!hasRecovered) return;
    this.world.banks.wakeAll(this.clock.now());
    this.scheduleWake();
  }

  /** Commits only if news is waiting for that. */
  commitNews(): void {
    if (this.outbox.size > 0) this.commit();
  }

  stop(): void {
    if (this.stopped) return;
    this.commit();
    this.stopped = true;
    this.outbox.close();
    this.stopFollowingScripts();
    this.world.supervisors.close();
    this.cancelRetry?.();
    this.wake?.cancel();
    this.durability?.journal.close();
  }

  private isWithinRate(who: Principal): boolean {
    if (who.role === 'scope') return true;
    const { playerRequestsPerS, operatorRequestsPerS } = this.world.limits;
    return this.rates.allows(
      senderKey(who),
      may(who, MAY_OPERATE) ? operatorRequestsPerS : playerRequestsPerS,
      this.clock.now(),
    );
  }

  private apply(change: (now: number) => Applied, respond: Respond): void {
    if (this.stopped) {
      respond(refuse('unavailable', 'The server has stopped.'));
      return;
    }
    if (this.durability && !this.world.entities.undoSteps) this.beginUndoable();
    const applied = change(this.clock.now());
    this.scheduleWake();
    if (!this.durability) applied.respond(applied.result);
    else this.batch.push(applied);
  }

  /** From here to the next commit, a failed write takes the changes back. */
  private beginUndoable(): void {
    this.world.entities.undoSteps = [];
    this.outbox.beginUndoable();
    this.durability?.defer(() => this.commit());
  }

  private refuseAll(batch: readonly Applied[]): void {
    this.refusingBatch = true;
    try {
      for (const { respond } of batch) respond(NOT_STORED);
    } finally {
      this.refusingBatch = false;
    }
  }

  /** On a quiet server nothing else would write again, and it would count as failing for ever. */
  private retrySoon(): void {
    this.cancelRetry ??= this.clock.after(RETRY_MS, () => {
      this.cancelRetry = null;
      this.commit();
    });
  }

  private takeBack(batch: readonly Applied[], undoSteps: readonly (() => void)[]): void {
    for (const undo of undoSteps.toReversed()) undo();
    for (const { answer, audited } of batch) {
      if (answer) this.answers.forget(answer.key);
      if (audited) this.audit.markUnavailable(audited);
    }
    this.outbox.release(false);
    // The deadlines that were taken back with the requests fire again.
    this.catchUp();
    this.outbox.release(false);
  }

  private scheduleWake(): void {
    const dueAt = this.world.nextDueAt;
    if (this.stopped || dueAt === null) return;
    const everyMs = this.promptListeners > 0 ? BATCH_MS / 2 : BATCH_MS;
    const at = this.isBusy ? Math.ceil(dueAt / everyMs) * everyMs : dueAt;
    if (this.wake && this.wake.at <= at) return;
    this.wake?.cancel();
    // The floor keeps rounding in `at - now` from waking us again and again at one instant.
    const cancel = this.clock.after(Math.max(at - this.clock.now(), 0.001), () => {
      this.wake = null;
      this.events.emit('woke', Math.max(0, this.clock.now() - dueAt));
      const startedAt = this.catchUp();
      const tookMs = this.clock.now() - startedAt;
      if (tookMs > BATCH_MS) this.events.emit('overran', tookMs);
      this.commitNews();
    });
    this.wake = { at, cancel };
  }
}
