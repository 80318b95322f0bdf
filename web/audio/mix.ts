import { isHeldByLoad } from '../../machines/lift/doorHold';
import type { Profile } from '../../machines/lift/profile';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { Vec3 } from '../../machines/math';
import { boxCues, liftCues, type Cue, type LiftMemory } from './cues';
import type { HeardLift, Listener, SoundScene } from './scene';

/** A cue older than this was missed, and is dropped. */
const STALE_MS = 400;
const MAX_VOICES = 8;
const FULL_LEVEL_METRES = 4;
const EARSHOT_METRES = 60;

/** One lift or box in the mix, or the fire alarm. Levels run from 0 to 1. */
export interface Voice {
  readonly key: string;
  readonly state: string;
  readonly samples: Profile['sounds'];
  readonly gain: number;
  /** From -1 (left) to 1. */
  readonly pan: number;
  readonly working: number;
  readonly travel: number;
  readonly buzzer: number;
  readonly alarm: number;
  /** The travel loop's rate, which is 1 at cruise speed. */
  readonly pitch: number;
  readonly cues: readonly Cue[];
}

export interface MixMemory {
  readonly atMs: number;
  readonly lifts: ReadonlyMap<string, LiftMemory>;
  readonly boxes: ReadonlyMap<string, CompartmentSnapshot>;
}

function place(source: Vec3, listener: Listener | undefined): Pick<Voice, 'gain' | 'pan'> {
  if (!listener) return { gain: 1, pan: 0 };
  const { position, forward } = listener;
  const [x, y, z] = [source[0] - position[0], source[1] - position[1], source[2] - position[2]];
  const metres = Math.max(FULL_LEVEL_METRES, Math.hypot(x, y, z));
  const toTheRight = (x * forward[1] - y * forward[0]) / (Math.hypot(forward[0], forward[1]) || 1);
  // The inverse distance law, bent so that it reaches zero at the edge of earshot.
  const fade = Math.max(0, (EARSHOT_METRES - metres) / (EARSHOT_METRES - FULL_LEVEL_METRES));
  // A normalised zero vector is NaN, and Web Audio throws at that.
  return { gain: (FULL_LEVEL_METRES / metres) * fade, pan: toTheRight / metres || 0 };
}

const NO_LOOPS = { working: 0, travel: 0, buzzer: 0, alarm: 0, pitch: 1 };

function loopsOf(lift: HeardLift): typeof NO_LOOPS {
  const busy = lift.state !== 'idle' || lift.requested.length > 0;
  const moves = lift.state === 'moving';
  const share = Math.abs(lift.shownSpeed) / lift.tuning.cruiseSpeed;
  const buzzes = lift.nudging === true || (isHeldByLoad(lift) && lift.doorOpenness > 0);
  return {
    working: moves || (busy && lift.flags.powered) ? 1 : 0,
    travel: moves ? Math.min(1, share) : 0,
    buzzer: buzzes && lift.flags.powered ? 1 : 0,
    alarm: 0,
    pitch: 0.4 + 0.6 * Math.min(2, share),
  };
}

/** One bell however many cars are recalled, heard from the nearest. Its key stays, so it rings on as they pass each other. */
function alarmOf(lifts: readonly HeardLift[], listener: Listener | undefined): Voice[] {
  return lifts
    .filter(({ service }) => service === 'fire_recall')
    .map(({ tuning, shownPosition }) => ({ samples: tuning.sounds, ...place(shownPosition, listener) }))
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => b.gain - a.gain)
    .slice(0, 1)
    .map((nearest) => ({ key: 'alarm', state: 'ringing', cues: [], ...nearest, ...NO_LOOPS, alarm: 1 }));
}

/** Keeps the loudest voices, and turns a crowd down to the power of one. */
function balance(voices: readonly Voice[]): Voice[] {
  const sounds = (voice: Voice): number =>
    Number(voice.working > 0 || voice.cues.length > 0 || !['idle', 'closed'].includes(voice.state));
  const kept = voices
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => sounds(b) - sounds(a) || b.gain - a.gain)
    .slice(0, MAX_VOICES);
  const crowd = Math.max(1, Math.hypot(...kept.map((voice) => voice.gain * voice.working)));
  return kept.map((voice) => ({ ...voice, gain: voice.gain / crowd }));
}

/** Turns snapshots into levels and cues. Pass each result's `memory` to the next call. */
export function mix(
  before: MixMemory | undefined,
  { lifts = [], compartments = [], listener }: SoundScene,
  atMs: number,
): { voices: Voice[]; memory: MixMemory } {
  const memory = {
    atMs,
    lifts: new Map<string, LiftMemory>(),
    boxes: new Map<string, CompartmentSnapshot>(),
  };
  // A change cannot be older than the last call.
  const sinceMs = atMs - (before?.atMs ?? -Infinity);
  const fresh = (cues: Cue[]): Cue[] => cues.filter(({ ageMs }) => Math.min(ageMs, sinceMs) <= STALE_MS);

  const liftVoices = lifts.map((lift): Voice => {
    const heard = liftCues(before?.lifts.get(lift.id), lift);
    memory.lifts.set(lift.id, heard.memory);
    return {
      key: `lift ${lift.id}`,
      state: lift.state,
      samples: lift.tuning.sounds,
      cues: fresh(heard.cues),
      ...place(lift.shownPosition, listener),
      ...loopsOf(lift),
    };
  });
  const boxVoices = compartments.map((box): Voice => {
    memory.boxes.set(box.id, box);
    const carrier = box.lift === null ? undefined : memory.lifts.get(box.lift)?.lift;
    return {
      key: `box ${box.id}`,
      state: box.state,
      samples: carrier?.tuning.sounds,
      cues: fresh(boxCues(before?.boxes.get(box.id), box)),
      ...place(carrier?.shownPosition ?? box.position, listener),
      ...NO_LOOPS,
    };
  });
  return { voices: [...balance([...liftVoices, ...boxVoices]), ...alarmOf(lifts, listener)], memory };
}
