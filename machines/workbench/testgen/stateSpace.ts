import { trailOf, type Explorer, type Visit } from './explorer';
import { Fingerprints } from './fingerprints';
import type { Start } from './model';
import { resultOf } from './steps';

/** A case costs more than a step of search, since it becomes a test or several. */
const STEPS_A_CASE = 5;

/** One situation of the state space. */
export interface Place {
  /** The shortest way there. */
  readonly visit: Visit;
  /** What a test can see of it. Equal texts look alike. */
  readonly look: string;
  /** By the label of their move. */
  readonly cases: Map<string, Case>;
}

/** One move in one situation. */
export interface Case {
  readonly visit: Visit;
  /** Null if the chart throws. */
  readonly to: Place | null;
  /** What a test can see of the move and its result. */
  readonly shows: string;
  /** Whether anything visible happens. */
  readonly isVisible: boolean;
}

/** Every situation that the samples reach, with every move in each, as far as the limit allows. */
export class StateSpace {
  /** Nearest first. */
  readonly places: Place[] = [];
  isWhole = true;
  private readonly prints = new Fingerprints();
  private readonly byKey = new Map<Start | null, Map<string, Place>>();

  private constructor(private readonly explorer: Explorer) {}

  static of(explorer: Explorer, limit: number): StateSpace {
    const space = new StateSpace(explorer);
    space.explore(limit);
    if (!explorer.moves.stale) return space;
    explorer.moves.stale = false;
    return StateSpace.of(explorer, limit);
  }

  get cases(): Case[] {
    return this.places.flatMap(({ cases }) => [...cases.values()]);
  }

  /** The cases that these paths make. */
  casesOn(ends: readonly Visit[]): Set<Case> {
    return new Set(
      ends
        .flatMap(trailOf)
        .flatMap(({ via }) => (via && this.find(via.from).place?.cases.get(via.option.label)) ?? []),
    );
  }

  private explore(limit: number): void {
    const { explorer, prints } = this;
    let steps = 0;
    for (const start of explorer.starts) this.add(start);
    for (const place of this.places) {
      for (const option of explorer.options(place.visit, 'all')) {
        this.isWhole = steps + prints.steps < limit;
        if (!this.isWhole || explorer.moves.stale) return;
        const visit = explorer.step(place.visit, option);
        steps += STEPS_A_CASE + Math.floor(visit.outcome.taken.length / 4);
        const to = visit.outcome.fault ? null : this.add(visit);
        const { look, emitted } = to ? this.view(visit) : { look: place.look, emitted: undefined };
        const waitMs = 'waitMs' in option.move ? option.move.waitMs : null;
        const shows = prints.of([look, emitted, waitMs]);
        place.cases.set(option.label, {
          visit,
          to,
          shows,
          isVisible: look !== place.look || emitted !== undefined,
        });
      }
    }
  }

  private view({ outcome }: Visit): { look: string; emitted: unknown } {
    const { model } = this.explorer;
    const { state, observed, emitted } = resultOf(outcome, model);
    return { look: this.prints.of([model.hiddenState ? null : state, observed]), emitted };
  }

  private find({ start, outcome }: Visit): {
    key: string;
    known: Map<string, Place>;
    place: Place | undefined;
  } {
    // A `stateKey` may leave out what an input set, so each input has situations of its own.
    const origin = 'input' in start ? start : null;
    const known = this.byKey.get(origin) ?? new Map<string, Place>();
    this.byKey.set(origin, known);
    const key = this.explorer.keyOf(outcome, this.prints);
    return { key, known, place: known.get(key) };
  }

  private add(visit: Visit): Place {
    const { key, known, place } = this.find(visit);
    if (place) return place;
    const added: Place = { visit, look: this.view(visit).look, cases: new Map() };
    known.set(key, added);
    this.places.push(added);
    return added;
  }
}
