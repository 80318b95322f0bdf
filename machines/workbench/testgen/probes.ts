// A probe is a sequence of moves whose visible results tell one situation from others that look the same, as
// two counts of a hidden counter do. The Wp method calls a situation's probes its identification set.
import type { Place } from './stateSpace';

/** The labels of its moves. */
export type Probe = readonly string[];

/** Situations that differ only after more moves than this count as the same. */
const MAX_PROBE_MOVES = 200;

/** A move that a situation lacks is taken to change nothing. */
const after = (place: Place, label: string): Place => place.cases.get(label)?.to ?? place;
function shownBy(place: Place, label: string): string {
  const made = place.cases.get(label);
  return made && (made.isVisible || 'waitMs' in (made.visit.via?.option.move ?? {})) ? made.shows : '';
}

/** Numbers the places so that those with the same description share a number. */
function partition(places: readonly Place[], describe: (place: Place) => string): Map<Place, number> {
  const numbers = new Map<string, number>();
  return new Map(
    places.map((place) => {
      const text = describe(place);
      if (!numbers.has(text)) numbers.set(text, numbers.size);
      return [place, numbers.get(text) ?? 0];
    }),
  );
}

/** Leaves out each probe that is the beginning of another. */
export function longestOf(probes: readonly Probe[]): Probe[] {
  const byText = new Map(probes.map((probe) => [probe.map((label) => `${label}\n`).join(''), probe]));
  const texts = [...byText.keys()].sort();
  const kept = new Set(texts.filter((text, index) => !texts[index + 1]?.startsWith(text)));
  return [...byText].flatMap(([text, probe]) => (kept.has(text) ? [probe] : []));
}

export class Probes {
  /** Moore's refinement: two places share a number in `rounds[n]` if no n moves tell them apart. */
  private readonly rounds: Map<Place, number>[];
  private readonly byLook = new Map<string, Place[]>();
  private readonly known = new Map<Place, Probe[]>();

  constructor(places: readonly Place[]) {
    let last = partition(places, ({ look }) => look);
    this.rounds = [last];
    const sizeOf = (round: Map<Place, number>): number => new Set(round.values()).size;
    while (this.rounds.length <= MAX_PROBE_MOVES) {
      const before = last;
      last = partition(places, (place) => {
        const effects = [...place.cases.keys()].sort().flatMap((label) => {
          const [shown, to] = [shownBy(place, label), before.get(after(place, label))];
          return shown === '' && to === before.get(place) ? [] : [label, shown, to];
        });
        return JSON.stringify([before.get(place), effects]);
      });
      if (sizeOf(last) === sizeOf(before)) break;
      this.rounds.push(last);
    }
    for (const place of places) {
      const alike = this.byLook.get(place.look) ?? [];
      alike.push(place);
      this.byLook.set(place.look, alike);
    }
  }

  lookAlikes({ look }: Place): readonly Place[] {
    return this.byLook.get(look) ?? [];
  }

  /** Few probes that tell this place from every other that can be told from it. */
  of(place: Place): Probe[] {
    const known = this.known.get(place);
    if (known) return known;
    // The rival that is hardest to tell goes first, since its probe rules out many of the others on the way.
    let rivals = this.lookAlikes(place)
      .map((other) => ({ other, moves: this.movesToTell(place, other) }))
      .filter(({ moves }) => moves > 0)
      .sort((a, b) => b.moves - a.moves)
      .map(({ other }) => other);
    const probes: Probe[] = [];
    for (let [rival] = rivals; rival; [rival] = rivals) {
      const probe = this.separating(place, rival);
      probes.push(probe);
      rivals = rivals.slice(1).filter((other) => !this.tells(probe, place, other));
    }
    this.known.set(place, longestOf(probes));
    return this.of(place);
  }

  /** -1 if nothing tells them apart. */
  private movesToTell(a: Place, b: Place): number {
    return this.rounds.findIndex((round) => round.get(a) !== round.get(b));
  }

  private tells(probe: Probe, a: Place, b: Place): boolean {
    return probe.some((label) => {
      const differ = shownBy(a, label) !== shownBy(b, label);
      [a, b] = [after(a, label), after(b, label)];
      return differ;
    });
  }

  private separating(place: Place, rival: Place): Probe {
    const probe: string[] = [];
    for (let left = this.movesToTell(place, rival); left > 0; left--) {
      const labels = [...place.cases.keys()];
      const told = labels.find((label) => shownBy(place, label) !== shownBy(rival, label));
      const round = this.rounds[left - 1];
      const label =
        told ?? labels.find((one) => round?.get(after(place, one)) !== round?.get(after(rival, one)));
      if (label === undefined) break;
      probe.push(label);
      if (told !== undefined) return [...probe, ...this.runOut(place, told)];
      [place, rival] = [after(place, label), after(rival, label)];
    }
    return probe;
  }

  /**
   * Repeats a probe's last move until it shows in this situation too. A faulty counter can hold a count that the
   * chart never has, which only the missing effect gives away.
   */
  private runOut(place: Place, label: string): Probe {
    const seen = new Set<Place>();
    for (; !seen.has(place) && seen.size < MAX_PROBE_MOVES; place = after(place, label)) {
      if (place.cases.get(label)?.isVisible) return Array.from(seen, () => label);
      seen.add(place);
    }
    return [];
  }
}
