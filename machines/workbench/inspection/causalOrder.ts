import type { Frame } from './frames';

interface Place {
  /** Null while the step is under way. */
  frames: readonly Frame[] | null;
}

/**
 * XState reports a step when it is over, which is after the steps of the actors that it sent events to.
 * This keeps a place for a step under way, so that a cause is delivered before its effects.
 */
export class CausalOrder<Actor extends object> {
  private readonly places: Place[] = [];
  private readonly kept = new Map<Actor, Place>();

  constructor(private readonly deliver: (frames: readonly Frame[]) => void) {}

  get awaited(): Actor[] {
    return [...this.kept.keys()];
  }

  keepPlace(actor: Actor): void {
    if (this.kept.has(actor)) return;
    const place = { frames: null };
    this.kept.set(actor, place);
    this.places.push(place);
  }

  add(frames: readonly Frame[]): void {
    this.places.push({ frames });
    this.flush();
  }

  /** Puts a step's frames in the place that was kept for it, or else last. */
  fill(actor: Actor, frames: readonly Frame[]): void {
    const place = this.kept.get(actor);
    this.kept.delete(actor);
    if (place) place.frames = frames;
    else this.places.push({ frames });
    this.flush();
  }

  private flush(): void {
    const open = this.places.findIndex(({ frames }) => frames === null);
    for (const { frames } of this.places.splice(0, open < 0 ? Infinity : open)) {
      if (frames?.length) this.deliver(frames);
    }
  }
}
