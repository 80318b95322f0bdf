import { canonicalEntity } from '../../machines/building/entityHex';
import type { Clock } from '../../machines/clock';
import type { ClientLift } from './clientLift';
import { cuesOf } from './cues';
import type { KnownLift } from './following';
import type { ProbedLift, Projecting, Projection } from './projection';

/** How soon an object that the game has loaded, dropped or recreated is noticed. */
const RESOLVE_EVERY_MS = 250;

interface Binding {
  /** Null while the lift is abstract. */
  body: unknown;
  /** The keys of the cues that `body` is showing. */
  played: readonly string[];
  applied: KnownLift | null;
  error: string | null;
}

export interface ProjectorParts {
  readonly lifts: ReadonlyMap<string, KnownLift>;
  readonly show: (lift: KnownLift, at: number) => ClientLift;
  readonly now: () => number;
  readonly clock: Clock;
  readonly onError: (error: unknown) => void;
}

/** Keeps a game's objects showing the lifts that have streamed in. */
export class Projector {
  projection: Projection<unknown> | null = null;
  private readonly bindings = new Map<string, Binding>();
  private cancelTimer: (() => void) | null = null;

  constructor(private readonly parts: ProjectorParts) {}

  start(projection: Projection<unknown>): Projecting {
    this.stop();
    this.projection = projection;
    const tick = (): void => {
      this.cancelTimer = this.parts.clock.after(RESOLVE_EVERY_MS, tick);
      for (const id of this.parts.lifts.keys()) this.apply(id);
    };
    tick();
    const isCurrent = (): boolean => this.projection === projection;
    return {
      refresh: (engineEntity) => {
        if (isCurrent()) this.refresh(engineEntity);
      },
      stop: () => {
        if (isCurrent()) this.stop();
      },
    };
  }

  stop(): void {
    const { projection } = this;
    const bindings = [...this.bindings.values()];
    this.cancelTimer?.();
    this.projection = null;
    this.bindings.clear();
    for (const binding of bindings) this.letGo(binding, projection);
  }

  refresh(engineEntity?: string): void {
    const wanted = engineEntity && canonicalEntity(engineEntity);
    for (const [id, { info }] of this.parts.lifts) {
      if (engineEntity !== undefined && info.engineEntity !== wanted) continue;
      const binding = this.bindings.get(id);
      if (binding) binding.applied = null;
      this.apply(id);
    }
  }

  isApplied(lift: KnownLift): boolean {
    return this.bindings.get(lift.info.id)?.applied === lift;
  }

  probe(): ProbedLift[] {
    return [...this.parts.lifts.values()].map((lift) => {
      const { id, engineEntity, bucket } = lift.info;
      const { revision, state } = lift.status;
      const { body = null, error = null } = this.bindings.get(id) ?? {};
      const applied = this.isApplied(lift);
      return { id, engineEntity, bucket, revision, state, resolved: body !== null, applied, error };
    });
  }

  release(id: string): void {
    const binding = this.bindings.get(id);
    this.bindings.delete(id);
    if (binding) this.letGo(binding, this.projection);
  }

  /** Tells the lift's object what it does not yet show, worked out for this instant. */
  apply(id: string): void {
    const { projection } = this;
    const known = this.parts.lifts.get(id);
    if (!projection || !known?.info.engineEntity) return;
    const binding = this.bindings.get(id) ?? { body: null, played: [], applied: null, error: null };
    this.bindings.set(id, binding);
    try {
      const now = this.parts.now();
      const lift = this.parts.show(known, now);
      const body = projection.resolve(known.info.engineEntity, lift) ?? null;
      if (body !== binding.body) this.letGo(binding, projection);
      binding.body = body;
      if (body !== null && binding.applied !== known) {
        const cues = cuesOf(known, lift, now);
        const played = binding.applied ? binding.played : [];
        for (const cue of cues) {
          // Any of the game's functions may have stopped the projection.
          if (this.bindings.get(id) !== binding) return;
          if (!played.includes(cue.key)) cue.play(projection, body);
        }
        [binding.played, binding.applied] = [cues.map(({ key }) => key), known];
      }
      binding.error = null;
    } catch (error) {
      const isNew = binding.error !== String(error);
      [binding.applied, binding.error] = [null, String(error)];
      // It is tried four times a second, which must not flood the game's log.
      if (isNew) this.parts.onError(error);
    }
  }

  private letGo(binding: Binding, projection: Projection<unknown> | null): void {
    const { body } = binding;
    [binding.body, binding.applied] = [null, null];
    try {
      if (body !== null) projection?.release?.(body);
    } catch (error) {
      this.parts.onError(error);
    }
  }
}
