import type { ChartGraph } from '../../../machines/workbench/graph';
import type { Entry, Tape } from '../../../machines/workbench/inspection/history';

/** Each actor's steps, oldest first. */
export type Tracks = ReadonlyMap<string, readonly Entry[]>;

export function tracksOf({ earlier, entries }: Tape): Tracks {
  const tracks = new Map<string, Entry[]>();
  for (const entry of [...earlier, ...entries]) {
    const track = tracks.get(entry.actor.id);
    if (track) track.push(entry);
    else tracks.set(entry.actor.id, [entry]);
  }
  return tracks;
}

/** The index of the last entry whose `key` is at most `limit`, or -1. */
export function indexUpTo(entries: readonly Entry[], key: 'serial' | 'time', limit: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.[key] ?? Infinity) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The step that set an actor's state as of `serial`. There is none before the actor began. */
export const entryAt = (track: readonly Entry[] | undefined, serial: number): Entry | undefined =>
  track?.[indexUpTo(track, 'serial', serial)];

/** An actor is announced just before it starts. Its start says all that the announcement does. */
export function isPrelude(tracks: Tracks, { actor, step, serial }: Entry): boolean {
  if (step.event) return false;
  const track = tracks.get(actor.id) ?? [];
  return track[indexUpTo(track, 'serial', serial) + 1]?.step.event?.type === 'xstate.init';
}

/** The transitions that any actor of this chart had taken by `serial`. */
export function coveredBy(tape: Tape, chart: ChartGraph, serial: number): string[] {
  const seen = new Set(tape.coveredEarlier.get(chart));
  for (const entry of tape.entries) {
    if (entry.serial > serial) break;
    if (entry.actor.chart === chart) for (const id of entry.step.transitions) seen.add(id);
  }
  return chart.transitions.map(({ id }) => id).filter((id) => seen.has(id));
}

export interface ActorNode {
  readonly id: string;
  readonly name: string;
  /** Its own id, then its ancestors', ending with the root's. */
  readonly lineage: readonly string[];
  readonly track: readonly Entry[];
}

/** Children follow their parent. An actor whose parent is unknown stands as a root. */
export function actorTree(tracks: Tracks): ActorNode[] {
  const children = new Map<string | null, string[]>();
  for (const [id, track] of tracks) {
    const parent = track.at(-1)?.actor.parent ?? null;
    children.set(parent, [...(children.get(parent) ?? []), id]);
  }
  const nodes = new Map<string, ActorNode>();
  const visit = (id: string, ancestors: readonly string[]): void => {
    if (nodes.has(id)) return;
    const track = tracks.get(id) ?? [];
    const lineage = [id, ...ancestors];
    nodes.set(id, { id, name: track.at(-1)?.actor.name ?? id, lineage, track });
    for (const child of children.get(id) ?? []) visit(child, lineage);
  };
  const roots = [...children].flatMap(([parent, ids]) => (parent !== null && tracks.has(parent) ? [] : ids));
  // By name, since the order of tracks shifts as old steps are dropped.
  const nameOf = (id: string): string => tracks.get(id)?.at(-1)?.actor.name ?? id;
  roots.sort((a, b) => BY_NAME.compare(nameOf(a), nameOf(b)) || BY_NAME.compare(a, b));
  for (const id of [...roots, ...tracks.keys()]) visit(id, []);
  return [...nodes.values()];
}

const BY_NAME = new Intl.Collator('en', { numeric: true });

/** The actor that a step's event came from, or null for the world outside. A timer is its owner's. */
export function senderOf({ actor, step: { event, sender } }: Entry): string | null {
  if (!event) return actor.id;
  if (sender !== null) return sender;
  if (event.type === 'xstate.init' || event.type === 'xstate.stop') return actor.parent;
  // No sender is named for a deadline, a restored `after`, or a promise that settles.
  const isDeadline = actor.chart?.states.some(({ deadline }) => deadline?.event === event.type);
  return isDeadline || event.type.startsWith('xstate.') ? actor.id : null;
}

/** Which ids to watch: `wanted` for certain, then those watched already, then others while there is room. */
export function watchList(
  all: readonly string[],
  watched: readonly string[],
  wanted: string | undefined,
  limit: number,
): readonly string[] {
  const existing = new Set<string | undefined>(all);
  const ranked = new Set([wanted, ...watched, ...all].filter((id): id is string => existing.has(id)));
  const next = [...ranked].slice(0, limit);
  return next.length === watched.length && next.every((id) => watched.includes(id)) ? watched : next;
}
