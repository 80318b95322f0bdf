import { computed, shallowRef } from 'vue';
import type { LiftDefinition } from '../../../../machines/building/building';
import { DEFAULT_PROFILE, type Profile } from '../../../../machines/lift/profile';
import {
  conflictSchema,
  outcomeSchema,
  type Change,
  type Clash,
  type Outcome,
  type SetReport,
} from '../../../../machines/protocol/changes';
import type { Command } from '../../../../machines/protocol/command';
import { readAnswer } from '../../../../machines/protocol/answer';
import { refuse, type Result } from '../../../../machines/protocol/result';
import type { Client } from '../../../client/api';
import type { ClientLift } from '../../../client/clientLift';
import { patiently } from '../../shell/patiently';
import { faultsOf } from './check';
import { changesOf, entryIn, isAlike, mergedInto, withChanges, type Choose } from './compare';
import { draftLift, draftOf, EMPTY_DRAFT, withLift, type Draft, type DraftLift } from './draft';
import { History } from './history';

/** Gathers a burst of updates into one reading of the server. */
const NEWS_DELAY_MS = 50;

/** All that a page must keep to go on after a reload. */
export interface KeptDraft {
  readonly changes: Change[];
  /** The set that this draft has waiting on the server. */
  readonly sent?: { readonly set: string; readonly changes: Change[] } | undefined;
}

/** A draft, the version of the building that it was made from, and the server's building now. */
export class Editor {
  readonly history = new History(EMPTY_DRAFT);
  readonly draft = this.history.present;
  readonly server = shallowRef(EMPTY_DRAFT);
  /** It follows the server, but for the entries where the draft clashes with that. */
  private readonly base = shallowRef(EMPTY_DRAFT);
  readonly isLoaded = computed(() => this.server.value !== EMPTY_DRAFT);
  private readonly set = computed(() => changesOf(this.base.value, this.draft.value));
  readonly changeCount = computed(() => this.set.value.length);
  readonly changes = computed(() => ({
    lifts: this.set.value.flatMap(
      ({ kind, id }) => (kind === 'lift' && this.draft.value.lifts.get(id)) || [],
    ),
  }));
  readonly faults = computed(() => faultsOf(this.draft.value, this.server.value));
  readonly isSound = computed(() => Object.values(this.faults.value).flat().length === 0);
  /** Every operator's sets that wait on the server. */
  readonly waiting = shallowRef<readonly SetReport[]>([]);
  readonly sent = shallowRef<KeptDraft['sent']>();
  readonly kept = computed((): KeptDraft => ({ changes: this.set.value, sent: this.sent.value }));
  /** What the server says of the draft: what would change, or what clashes. */
  readonly review = shallowRef<Outcome>();
  readonly clashes = shallowRef<readonly Clash[]>([]);
  readonly refusal = shallowRef('');
  readonly isAsking = shallowRef(false);
  /** The server has said that it applied this draft, and nothing was edited since. */
  readonly wasApplied = shallowRef(false);

  private client: Client | undefined;
  private detach: (() => void) | undefined;
  /** The last reading. `server` is ahead of it when an answer has come before its updates. */
  private shown = EMPTY_DRAFT;
  /** A lift's `floors` are a new array whenever the server sends its definition. */
  private readonly entries = new WeakMap<object, DraftLift>();
  private readings = 0;

  constructor(private readonly earlier?: KeptDraft) {
    this.sent.value = earlier?.sent;
  }

  /** Follows this client's server from now on. The draft stays, so signing in loses nothing. */
  attach(client: Client): Promise<void> {
    if (client === this.client) return this.refresh();
    this.detach?.();
    this.client = client;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refreshSoon = (): void => {
      timer ??= setTimeout(() => {
        timer = undefined;
        void this.refresh();
      }, NEWS_DELAY_MS);
    };
    const onLift = (lift: ClientLift): void => {
      if (!this.entries.has(lift.floors)) refreshSoon();
    };
    const stops = [
      client.on('streamedIn', onLift),
      client.on('updated', onLift),
      client.on('streamedOut', refreshSoon),
      client.on('compartmentStreamedIn', refreshSoon),
      client.on('compartmentStreamedOut', refreshSoon),
      () => clearTimeout(timer),
    ];
    this.detach = () => stops.forEach((stop) => stop());
    return this.refresh();
  }

  setLift(lift: DraftLift): void {
    this.history.set(withLift(this.draft.value, lift));
  }

  /** Makes the draft the server's building again, as a step that can be undone. */
  discard(): void {
    this.follow(() => 'mine');
    this.base.value = this.server.value;
    this.replace(this.server.value);
  }

  replace(draft: Draft): void {
    this.refusal.value = '';
    this.history.set(draft);
  }

  /** Asks what the draft would change. The answer is a `review`, `clashes` or a `refusal`. */
  async preview(): Promise<void> {
    if (!this.isSound.value || this.isAsking.value) return;
    this.review.value = await this.ask(this.set.value, true);
    await this.refresh();
  }

  async apply(): Promise<void> {
    if (!this.isSound.value || this.isAsking.value) return;
    const changes = this.set.value;
    const outcome = await this.ask(changes, false);
    if (outcome?.set !== undefined) this.sent.value = { set: outcome.set, changes };
    else if (outcome) this.noteApplied(changes);
    await this.refresh();
  }

  /** Takes in the server's changes, keeping the chosen side of each clash. */
  settle(choose: Choose): void {
    this.clashes.value = [];
    this.follow(choose);
  }

  async withdraw(set: string): Promise<void> {
    const result = await this.give({ do: 'withdraw', set });
    this.refusal.value = result.ok ? '' : `Not withdrawn: ${result.message}`;
    if (result.ok && this.sent.value?.set === set) this.sent.value = undefined;
    await this.refresh();
  }

  async refresh(): Promise<void> {
    const { client } = this;
    if (!client) return;
    const reading = ++this.readings;
    const [listed, report] = await Promise.all([client.profiles(), client.changes()]);
    // The echo of our own set must not pass for another's change, or earlier steps would follow it.
    if (reading !== this.readings || this.isAsking.value) return;
    // A reading that failed would show an earlier name and profiles as news.
    const hasFailed = [listed, report].some((result) => !result.ok && result.reason !== 'forbidden');
    if (hasFailed && this.isLoaded.value) return;
    const lifts = client.lifts.all();
    // Whoever may not list the profiles still sees those in use.
    const profiles = new Map<string, Profile>(
      listed.ok
        ? listed.profiles.map(({ name, values }) => [name, values as Profile] as const)
        : [
            ['default', DEFAULT_PROFILE],
            ...this.shown.profiles,
            ...lifts.map(({ profile, tuning }) => [profile, tuning] as const),
          ],
    );
    const name = report.ok ? report.name : client.buildingName;
    const building = { name, profiles, lifts, compartments: client.compartments.all() };
    const shown = draftOf(building, (lift) => this.entryOf(lift));
    if (!this.isLoaded.value) this.begin(shown);
    if (report.ok) this.readSets(report.sets);
    this.server.value = withChanges(this.server.value, changesOf(this.shown, shown));
    this.shown = shown;
    this.follow();
  }

  private begin(shown: Draft): void {
    const changes = this.earlier?.changes ?? [];
    const base = withChanges(
      shown,
      changes.map((change) => ({ ...change, after: change.before ?? null })),
    );
    [this.shown, this.server.value, this.base.value] = [shown, shown, base];
    this.history.rewrite(() => base);
    if (changes.length > 0) this.history.set(withChanges(base, changes));
  }

  /** Merges the server's changes into every step. An entry that clashes keeps its base, for Apply to find. */
  private follow(choose?: Choose): void {
    const present = this.draft.value;
    const news = changesOf(this.base.value, this.server.value).filter(
      (change) => mergedInto(present, change, choose) !== undefined,
    );
    if (news.length === 0) return;
    this.history.rewrite((step) =>
      withChanges(
        step,
        news.map((change) => {
          // A step that was undone must not bring back the other's old value.
          const after = mergedInto(step, change, step === present ? choose : () => 'theirs');
          return { ...change, after: after === undefined ? entryIn(step, change) : after };
        }),
      ),
    );
    this.base.value = withChanges(this.base.value, news);
  }

  private readSets(sets: readonly SetReport[]): void {
    this.waiting.value = sets.filter(({ state }) => state === 'waiting');
    const sent = this.sent.value;
    const own = sets.find(({ id }) => id === sent?.set);
    if (!sent || own?.state === 'waiting') return;
    this.sent.value = undefined;
    if (own?.state === 'applied') this.noteApplied(sent.changes);
    else if (own) this.refusal.value = `Nothing was applied. ${own.message ?? 'The changes were withdrawn.'}`;
    else this.refusal.value = 'The server no longer knows of the changes that were waiting.';
  }

  /** Earlier steps keep their values, so that an applied edit can still be undone. */
  private noteApplied(changes: readonly Change[]): void {
    this.base.value = withChanges(this.base.value, changes);
    const unseen = changes.filter((one) => isAlike(one.kind, entryIn(this.shown, one), one.before ?? null));
    this.server.value = withChanges(this.server.value, unseen);
    this.wasApplied.value = true;
  }

  private async ask(changes: Change[], dryRun: boolean): Promise<Outcome | undefined> {
    [this.isAsking.value, this.refusal.value, this.review.value] = [true, '', undefined];
    const answer = await this.give({ do: 'apply', changes, dryRun });
    const outcome = readAnswer(outcomeSchema, answer);
    this.isAsking.value = false;
    if (outcome.ok) return outcome;
    const clashes = conflictSchema.safeParse(answer).data?.clashes;
    if (clashes) this.clashes.value = clashes;
    // A lost answer says for itself what is known.
    else
      this.refusal.value = `${outcome.reason === 'unavailable' ? '' : 'Nothing was applied. '}${outcome.message}`;
    return undefined;
  }

  private give(command: Command): Promise<Result> {
    const { client } = this;
    return client ? patiently(() => client.command(command)) : Promise.resolve(refuse('unavailable'));
  }

  private entryOf(lift: LiftDefinition): DraftLift {
    const entry = this.entries.get(lift.floors) ?? draftLift(lift);
    this.entries.set(lift.floors, entry);
    return entry;
  }
}
