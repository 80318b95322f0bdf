import { NUDGE_SLOWNESS, type SoundName } from '../../machines/lift/profile';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { HeardLift } from './scene';

/** Braking is known in advance, so it is scheduled this far ahead and not left to the next frame. */
const LOOKAHEAD_MS = 50;

export interface Cue {
  readonly sound: SoundName;
  /** How long ago it was due, as far as the snapshot tells. It is negative for one still to come. */
  readonly ageMs: number;
  /** For the sound of a motion: the time that the motion has left. */
  readonly lastsMs?: number;
  /** The sound is faded out when this state ends. */
  readonly during?: string;
}

export interface LiftMemory {
  readonly lift: HeardLift;
  /** The target for which the braking sound has played, so a pause or a clock correction does not repeat it. */
  readonly brakedFor: number | null;
}

/** What has happened since `before`. A lift heard for the first time has no past, and so no cues. */
export function liftCues(
  before: LiftMemory | undefined,
  lift: HeardLift,
): { cues: Cue[]; memory: LiftMemory } {
  const { state, originFloor, targetFloor, doorOpenness, tuning } = lift;
  const taperAgeMs = lift.taperMs - lift.remainingMs;
  const tapers = originFloor !== null && taperAgeMs >= (state === 'moving' ? -LOOKAHEAD_MS : 0);
  const brakedFor = before?.lift.originFloor === originFloor ? before.brakedFor : null;
  const memory = { lift, brakedFor: tapers ? targetFloor : brakedFor };
  const cues: Cue[] = [];
  if (!before) return { cues, memory };

  const was = before.lift;
  const entered = was.state === state ? undefined : state;
  const openedMs = doorOpenness * tuning.doorOpenMs;
  if (was.originFloor !== null && was.originFloor !== originFloor && was.targetFloor === lift.activeFloor)
    cues.push({ sound: 'arrival', ageMs: state === 'opening' ? openedMs : Infinity });
  if (state === 'moving' && was.originFloor !== originFloor)
    cues.push({ sound: 'departure', ageMs: lift.travelMs - lift.remainingMs });
  if (state === 'moving' && tapers && brakedFor !== targetFloor)
    cues.push({ sound: 'braking', ageMs: taperAgeMs, during: state });
  if (entered === 'opening')
    cues.push({ sound: 'doorOpen', ageMs: openedMs, lastsMs: tuning.doorOpenMs - openedMs, during: state });
  if (entered === 'closing') {
    const closeMs = tuning.doorCloseMs * (lift.nudging ? NUDGE_SLOWNESS : 1);
    const lastsMs = doorOpenness * closeMs;
    cues.push({ sound: 'doorClose', ageMs: closeMs - lastsMs, lastsMs, during: state });
  }
  return { cues, memory };
}

/** Only a motion that starts from rest has a cue, so a reversal has none. */
export function boxCues(before: CompartmentSnapshot | undefined, box: CompartmentSnapshot): Cue[] {
  const motion = (sound: SoundName, done: number, whole: number, perSecond: number): Cue[] => {
    const msFor = (amount: number): number => (amount / perSecond) * 1000;
    return [{ sound, ageMs: msFor(done), lastsMs: msFor(whole - done), during: box.state }];
  };
  const [depth, angle, swing] = [-box.boxHeight, Math.abs(box.doorAngle), Math.abs(box.doorSwing)];
  switch (before && `${before.mode}→${box.mode}`) {
    case '0→1':
      return motion('box', depth, box.boxTravel, box.boxSpeed);
    case '4→5':
      return motion('box', box.boxTravel - depth, box.boxTravel, box.boxSpeed);
    case '1→2':
      return motion('boxDoor', angle, swing, box.doorSpeed);
    case '3→4':
      return motion('boxDoor', swing - angle, swing, box.doorSpeed);
    default:
      return [];
  }
}
