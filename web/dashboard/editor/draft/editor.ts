import { computed, shallowReactive, shallowRef } from 'vue';
import type { LiftDefinition } from '../../../../machines/building/building';
import { DEFAULT_PROFILE, type Profile } from '../../../../machines/lift/profile';
import type { Client } from '../../../client/api';
import type { ClientLift } from '../../../client/clientLift';
import { patiently } from '../../shell/patiently';
import { faultsOf } from './check';
import { changesOf, following, isSameLift } from './compare';
import {
  draftLift,
  draftOf,
  EMPTY_DRAFT,
  plain,
  withLift,
  withoutLift,
  withProfile,
  type Draft,
  type DraftLift,
} from './draft';
import { History } from './history';

/** Gathers a burst of updates into one reading of the server. */
const NEWS_DELAY_MS = 50;

/** A draft, the server's building that it is compared with, and the edits on their way from one to the other. */
export class Editor {
  readonly history = new History(EMPTY_DRAFT);
  readonly draft = this.history.present;
  readonly server = shallowRef(EMPTY_DRAFT);
  readonly isLoaded = computed(() => this.server.value !== EMPTY_DRAFT);
  readonly changes = computed(() => changesOf(this.draft.value, this.server.value));
  readonly changeCount = computed(() => this.changes.value.lifts.length + this.changes.value.profiles.length);
  readonly faults = computed(() => faultsOf(this.draft.value, this.server.value));
  readonly isSound = computed(() => Object.values(this.faults.value).flat().length === 0);
  /** Edits that were refused as busy, by lift. Each is sent again when its lift stands. */
  readonly waiting = shallowReactive(new Map<string, DraftLift>());
  readonly refusals = shallowRef<readonly string[]>([]);
  readonly isApplying = shallowRef(false);

  private client: Client | undefined;
  private detach: (() => void) | undefined;
  /** Sent, and not yet answered. */
  private sent = EMPTY_DRAFT;
  /** Accepted, while the client still shows the lift as it was: the answer can arrive before the update. */
  private readonly unseen = new Map<string, DraftLift>();
  /** A lift's `floors` are a new array whenever the server sends its definition. */
  private readonly entries = new WeakMap<object, DraftLift>();
  private readings = 0;

  /** Follows this client's server from now on. The draft stays, so signing in loses nothing. */
  attach(client: Client): Promise<void> {
    if (client === this.client) return this.refresh();
    this.detach?.();
    this.client = client;
    this.unseen.clear();
    this.waiting.clear();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refreshSoon = (): void => {
      timer ??= setTimeout(() => {
        timer = undefined;
        void this.refresh();
      }, NEWS_DELAY_MS);
    };
    const onLift = (lift: ClientLift): void => {
      if (this.unseen.delete(lift.id) || !this.entries.has(lift.floors)) refreshSoon();
      if (lift.phase === 'idle') void this.sendWaiting(client, lift.id);
    };
    const stops = [
      client.on('streamedIn', onLift),
      client.on('updated', onLift),
      client.on('streamedOut', ({ id }) => {
        this.waiting.delete(id);
        this.unseen.delete(id);
        refreshSoon();
      }),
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

  /** Sends what changed. Profiles go first, since a lift may name a new one. */
  async apply(): Promise<void> {
    const { client } = this;
    if (!client || !this.isSound.value || this.isApplying.value) return;
    const { lifts, profiles } = this.changes.value;
    this.isApplying.value = true;
    this.refusals.value = [];
    this.waiting.clear();
    for (const [profile, values] of profiles) {
      this.sent = withProfile(this.sent, profile, values);
      // A retune keeps what it does not mention, so a setting that the draft has dropped is sent as null.
      const had = Object.keys(this.server.value.profiles.get(profile) ?? {});
      const sent = { ...Object.fromEntries(had.map((key) => [key, null])), ...plain(values) };
      const result = await patiently(() => client.command({ do: 'retune', profile, values: sent }));
      if (result.ok) this.server.value = withProfile(this.server.value, profile, values);
      else this.noteRefusal(`Profile ${profile}`, result.message);
    }
    this.sent = { ...this.sent, profiles: new Map() };
    for (const lift of lifts) await this.define(client, lift);
    this.isApplying.value = false;
  }

  private async define(client: Client, lift: DraftLift): Promise<void> {
    this.sent = withLift(this.sent, lift);
    const askedAt = client.lifts.get(lift.id)?.revision;
    const result = await patiently(() => client.command({ do: 'define', definition: plain(lift) }));
    this.sent = withoutLift(this.sent, lift.id);
    if (result.ok) this.noteAccepted(client, lift);
    else if (result.reason !== 'busy') this.noteRefusal(`Lift ${lift.id}`, result.message);
    else {
      this.waiting.set(lift.id, lift);
      // It may have stopped while the refusal was on its way.
      const now = client.lifts.get(lift.id);
      if (now?.phase === 'idle' && now.revision !== askedAt) await this.sendWaiting(client, lift.id);
    }
  }

  private async sendWaiting(client: Client, id: string): Promise<void> {
    const lift = this.waiting.get(id);
    if (!lift) return;
    this.waiting.delete(id);
    const wasTakenBack = isSameLift(this.draft.value.lifts.get(id), this.server.value.lifts.get(id));
    if (!wasTakenBack) await this.define(client, lift);
  }

  private noteAccepted(client: Client, lift: DraftLift): void {
    const shown = client.lifts.get(lift.id);
    if (!shown || !isSameLift(this.entryOf(shown), lift)) this.unseen.set(lift.id, lift);
    this.server.value = withLift(this.server.value, lift);
  }

  private noteRefusal(subject: string, message: string): void {
    this.refusals.value = [...this.refusals.value, `${subject} was not applied: ${message}`];
  }

  private async refresh(): Promise<void> {
    const { client } = this;
    if (!client) return;
    const reading = ++this.readings;
    const listed = await client.profiles();
    if (reading !== this.readings) return;
    const lifts = client.lifts.all();
    const before = this.server.value;
    // Whoever may not list the profiles still sees those in use.
    const profiles = new Map<string, Profile>([
      ['default', DEFAULT_PROFILE],
      ...before.profiles,
      ...(listed.ok
        ? listed.profiles.map(({ name, values }) => [name, values as Profile] as const)
        : lifts.map(({ profile, tuning }) => [profile, tuning] as const)),
    ]);
    const building = { name: client.buildingName, profiles, lifts, compartments: client.compartments.all() };
    const shown = draftOf(building, (lift) => this.entryOf(lift));
    const after = { ...shown, lifts: new Map([...shown.lifts, ...this.unseen]) };
    this.history.rewrite(following(before, after, this.sent));
    this.server.value = after;
  }

  private entryOf(lift: LiftDefinition): DraftLift {
    const entry = this.entries.get(lift.floors) ?? draftLift(lift);
    this.entries.set(lift.floors, entry);
    return entry;
  }

  /** Makes the draft the server's building again, as a step that can be undone. */
  discard(): void {
    this.replace(this.server.value);
  }

  replace(draft: Draft): void {
    this.refusals.value = [];
    this.history.set(draft);
  }
}
