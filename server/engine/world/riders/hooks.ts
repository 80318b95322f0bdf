import { quote } from '../../../../machines/building/reader/wording';
import type { Vec3 } from '../../../../machines/math';
import { pointSchema } from '../../../../machines/protocol/fields';
import type { RiderState } from './rider';

/** Why no rider can stand at a place that the host has named. */
export const NO_FOOTING = 'it is in an empty shaft, over nothing, or deep in a solid';

/** Harm to a rider. `by` and `weapon` are null unless a shot did it. */
export interface RiderHit {
  readonly rider: RiderState;
  /** The shooter's id. */
  readonly by: string | null;
  /** The weapon's kind. */
  readonly weapon: string | null;
  readonly damage: number;
}

interface Spawning {
  readonly id: string;
  readonly bucket: number;
  readonly spawns: readonly Vec3[];
}

/** The host's say in a step. A hook must answer at once. Undefined leaves the choice to Hoistway. */
export interface RiderHooks {
  /** Gives the factor for the damage of a shot that has struck. 0 or false vetoes the hit. */
  readonly scaleHit?: ((hit: RiderHit) => number | boolean | undefined) | undefined;
  readonly chooseSpawn?: ((spawning: Spawning) => Vec3 | undefined) | undefined;
  /** Told of a hook that throws or gives nonsense. */
  readonly onError?: (error: unknown) => void;
}

function describe(given: unknown): string {
  if (given instanceof Promise) return 'a promise';
  if (Array.isArray(given)) return `[${given.slice(0, 4).map(String).join(', ')}]`;
  if (typeof given === 'string') return quote(given);
  return typeof given === 'object' && given !== null ? 'an object' : String(given);
}

/** Undefined if the hook had no answer, or failed. */
export function askHook<Answer>(
  name: string,
  call: () => unknown,
  wanted: { readonly words: string; readonly read: (answer: unknown) => Answer | undefined },
  onError: RiderHooks['onError'],
): Answer | undefined {
  try {
    const given = call();
    if (given === undefined) return undefined;
    // A rejection that nobody handles would end the process.
    if (given instanceof Promise) given.catch((error: unknown) => onError?.(error));
    const answer = wanted.read(given);
    if (answer === undefined)
      throw new TypeError(
        `The riders' ${name} must return ${wanted.words}, at once. It gave ${describe(given)}.`,
      );
    return answer;
  } catch (error) {
    onError?.(error);
    return undefined;
  }
}

export function scaledDamage({ scaleHit, onError }: RiderHooks, hit: RiderHit): number {
  const { damage } = hit;
  function read(factor: unknown): number | undefined {
    if (typeof factor !== 'number' && typeof factor !== 'boolean') return undefined;
    const scaled = damage * Number(factor);
    return Number.isFinite(scaled) && scaled >= 0 ? scaled : undefined;
  }
  const words = 'a finite factor of 0 or more, or a boolean';
  return askHook('scaleHit', () => scaleHit?.(hit), { words, read }, onError) ?? damage;
}

/** `standAt` gives null for a place where no rider can be. */
export function chosenSpawn<Placed>(
  { chooseSpawn, onError }: RiderHooks,
  { id, bucket, spawns }: Spawning,
  standAt: (position: Vec3) => Placed | null,
): Placed | undefined {
  function read(answer: unknown): Placed | undefined {
    const position = pointSchema.safeParse(answer).data;
    const placed = position && standAt(position);
    if (placed !== null) return placed;
    throw new RangeError(
      `The riders' chooseSpawn must return a place to stand. It gave ${describe(position)} for ${quote(id)}: ${NO_FOOTING}.`,
    );
  }
  const call = (): unknown => chooseSpawn?.({ id, bucket, spawns: spawns.map(([x, y, z]) => [x, y, z]) });
  return askHook('chooseSpawn', call, { words: 'the array [x, y, z]', read }, onError);
}
