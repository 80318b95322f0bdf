import type { ChartGraph } from '../graph';
import type { FeedEvent, InspectedActor, InspectedStep } from './feed';

export interface HistoryLimits {
  readonly steps: number;
  readonly actors: number;
  /** Of JSON, as it is saved. */
  readonly bytes: number;
}

export const HISTORY_LIMITS: HistoryLimits = { steps: 10_000, actors: 1000, bytes: 24_000_000 };

export interface Entry {
  /** Rises with each step, and so tells apart those of one instant. */
  readonly serial: number;
  /** The step's own time, unless it was reported after a later one: this never runs backwards. */
  readonly time: number;
  /** As it was described then. */
  readonly actor: InspectedActor;
  readonly step: InspectedStep;
}

/** A history at one moment. It never changes, so a paused view stays put while the feed runs on. */
export interface Tape {
  /** Each actor's last step from before the window. */
  readonly earlier: readonly Entry[];
  readonly entries: readonly Entry[];
  readonly dropped: number;
  /** The transitions that dropped steps took. */
  readonly coveredEarlier: ReadonlyMap<ChartGraph, readonly string[]>;
}

/** JSON that no editor's choice of encoding or of accents can alter. */
export const asciiJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** A step can be unknown without a gap having been noted: a feed skips some for a slow reader, and revisions tell. */
export function isGapBetween({ step }: Entry, next: Entry | undefined): boolean {
  if (step.status === 'unrecorded') return true;
  if (step.status !== 'active' || !step.record || !next?.step.record || next.step.event) return false;
  return next.step.record.revision > step.record.revision;
}

interface Track {
  actor: InspectedActor;
  earlier?: Entry;
  last?: Entry;
}

/** Counts the bytes of things that many steps share, once each. */
class Scales {
  bytes = 0;
  private readonly held = new Map<object, { uses: number; readonly bytes: number }>();

  retain(thing: object, saved: unknown = thing): void {
    const load = this.held.get(thing) ?? { uses: 0, bytes: asciiJson(saved).length };
    if (load.uses++ === 0) this.bytes += load.bytes;
    this.held.set(thing, load);
  }

  /** Returns whether that was its last use. */
  release(thing: object): boolean {
    const load = this.held.get(thing);
    if (!load || --load.uses > 0) return false;
    this.bytes -= load.bytes;
    return this.held.delete(thing);
  }
}

/** What a feed has reported, within limits. Actors of one machine share one chart object. */
export class History {
  private entries: Entry[] = [];
  private readonly tracks = new Map<string, Track>();
  private readonly charts = new Map<string, ChartGraph>();
  private readonly coveredEarlier = new Map<ChartGraph, string[]>();
  private readonly scales = new Scales();
  private serial = 0;
  private time = -Infinity;
  private dropped = 0;

  constructor(private readonly limits: HistoryLimits = HISTORY_LIMITS) {}

  add(event: FeedEvent): void {
    if (event.type === 'actor') this.describe(event.actor);
    else if (event.type === 'step') this.append(event.step);
    else this.interrupt(event.actor, event.at, 'stopped');
    this.trim();
  }

  /** An actor's id, and those of its descendants. */
  familyOf(id: string): string[] {
    const family = new Set([id]);
    for (const parent of family)
      for (const { actor } of this.tracks.values()) if (actor.parent === parent) family.add(actor.id);
    return [...family];
  }

  /** Notes that nothing is known of these actors, or of any, from `at` until the feed finds them again. */
  beginGap(at: number, ids: Iterable<string> = this.tracks.keys()): void {
    for (const id of ids) this.interrupt(id, at, 'unrecorded');
    this.trim();
  }

  /** Drops an actor with all its steps. */
  private forget(id: string): void {
    const track = this.tracks.get(id);
    if (!track) return;
    const own = this.entries.filter(({ actor }) => actor.id === id);
    this.entries = this.entries.filter(({ actor }) => actor.id !== id);
    this.tracks.delete(id);
    own.forEach((entry) => this.noteDropped(entry));
    for (const entry of track.earlier ? [track.earlier, ...own] : own) this.release(entry);
    this.releaseActor(track.actor);
  }

  tape(): Tape {
    const earlier = [...this.tracks.values()].flatMap((track) => track.earlier ?? []);
    return {
      earlier: earlier.sort((a, b) => a.serial - b.serial),
      entries: [...this.entries],
      dropped: this.dropped,
      coveredEarlier: new Map(this.coveredEarlier),
    };
  }

  private describe(described: InspectedActor): void {
    const actor = { ...described, chart: described.chart && this.shared(described.chart) };
    const track = this.tracks.get(actor.id);
    this.retainActor(actor);
    if (track) this.releaseActor(track.actor);
    this.tracks.set(actor.id, { ...track, actor });
  }

  private shared(chart: ChartGraph): ChartGraph {
    const text = JSON.stringify(chart);
    const known = this.charts.get(text) ?? chart;
    this.charts.set(text, known);
    return known;
  }

  private append(step: InspectedStep): void {
    const track = this.tracks.get(step.actor);
    if (!track) return;
    this.time = Math.max(this.time, step.at);
    track.last = { serial: this.serial++, time: this.time, actor: track.actor, step };
    this.entries.push(track.last);
    this.scales.retain(step);
    this.retainActor(track.actor);
  }

  private interrupt(id: string, at: number, status: 'stopped' | 'unrecorded'): void {
    const last = this.tracks.get(id)?.last?.step;
    if (!last || last.status === status || !['active', 'unrecorded'].includes(last.status)) return;
    const active = status === 'stopped' ? last.active : [];
    const nothing = { event: null, sender: null, transitions: [], emitted: [], timers: [] };
    this.append({ ...last, ...nothing, at, status, active, ...(last.command && { command: undefined }) });
  }

  private trim(): void {
    const { steps, actors, bytes } = this.limits;
    if (this.tracks.size > actors) this.forgetStalest();
    while (this.entries.length > steps || this.scales.bytes > bytes) {
      if (this.entries.length > 1) this.dropOldest();
      else this.forgetStalest();
    }
  }

  private dropOldest(): void {
    const entry = this.entries.shift();
    const track = entry && this.tracks.get(entry.actor.id);
    if (!track) return;
    this.noteDropped(entry);
    if (track.earlier) this.release(track.earlier);
    track.earlier = entry;
  }

  /** An actor that has ended goes before any that still runs. */
  private forgetStalest(): void {
    const rank = ({ last }: Track): number =>
      (last?.serial ?? this.serial) + (last && last.step.status !== 'active' ? 0 : this.serial);
    const stalest = [...this.tracks.values()].reduce((a, b) => (rank(b) < rank(a) ? b : a));
    this.forget(stalest.actor.id);
  }

  private noteDropped({ actor: { chart }, step }: Entry): void {
    this.dropped++;
    if (!chart) return;
    const covered = this.coveredEarlier.get(chart) ?? [];
    this.coveredEarlier.set(chart, [...new Set([...covered, ...step.transitions])]);
  }

  private release({ actor, step }: Entry): void {
    this.scales.release(step);
    this.releaseActor(actor);
  }

  private retainActor(actor: InspectedActor): void {
    this.scales.retain(actor, { ...actor, chart: null });
    if (actor.chart) this.scales.retain(actor.chart);
  }

  private releaseActor(actor: InspectedActor): void {
    this.scales.release(actor);
    if (!actor.chart || !this.scales.release(actor.chart)) return;
    this.charts.delete(JSON.stringify(actor.chart));
    this.coveredEarlier.delete(actor.chart);
  }
}
