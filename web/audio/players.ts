import type { Cue } from './cues';
import type { Library } from './library';
import type { Voice } from './mix';
import type { Output } from './output';
import { Playback } from './playback';

const LAYER_OF = { working: 'working', travel: 'travel', buzzer: 'cues', alarm: 'cues' } as const;
type Loop = keyof typeof LAYER_OF;
const LOOPS = Object.keys(LAYER_OF) as Loop[];
const MAX_SHOTS_PER_VOICE = 4;
/** If updates stop, as animation frames do in a hidden tab, the motor must not run on for ever. */
const TRAVEL_EXPIRY_SECONDS = 1.5;
const GOLDEN_SHARE = 0.618;

/** Everything that one lift or box is playing. */
class Player {
  private readonly loops = new Map<Loop, Playback>();
  private readonly shots = new Map<Playback, Cue>();

  constructor(
    private readonly output: Output,
    private readonly library: Library,
    private readonly startShare: number,
  ) {}

  play(voice: Voice): void {
    for (const name of LOOPS) this.steerLoop(name, voice);
    for (const [shot, { during = voice.state }] of this.shots) {
      if (during === voice.state) shot.steer(voice);
      else shot.stop();
    }
    for (const cue of voice.cues) {
      if (this.shots.size >= MAX_SHOTS_PER_VOICE) this.dropOldestShot();
      const buffer = this.library.get(cue.sound, voice.samples, cue.lastsMs);
      const shot: Playback = new Playback(this.output.layers.cues, buffer, voice, () =>
        this.shots.delete(shot),
      );
      this.shots.set(shot, cue);
      shot.playOnce(Math.max(0, -cue.ageMs) / 1000);
    }
  }

  stop(): void {
    for (const playback of [...this.loops.values(), ...this.shots.keys()]) playback.stop();
  }

  private dropOldestShot(): void {
    const [oldest] = this.shots.keys();
    oldest?.stop();
    if (oldest) this.shots.delete(oldest);
  }

  private steerLoop(name: Loop, voice: Voice): void {
    const buffer = voice[name] > 0 ? this.library.get(name, voice.samples) : undefined;
    const pitch = name === 'travel' ? voice.pitch : 1;
    let loop = this.loops.get(name);
    if (loop && loop.buffer !== buffer) {
      loop.stop();
      this.loops.delete(name);
      loop = undefined;
    }
    if (!buffer) return;
    if (!loop) {
      loop = new Playback(this.output.layers[LAYER_OF[name]], buffer, { gain: 0, pan: voice.pan });
      // A warning is heard from its beginning.
      loop.loop(LAYER_OF[name] === 'cues' ? 0 : this.startShare, pitch);
      this.loops.set(name, loop);
    }
    loop.steer({ gain: voice.gain * voice[name], pan: voice.pan }, pitch);
    if (name === 'travel') loop.expireIn(TRAVEL_EXPIRY_SECONDS);
  }
}

/** Keeps one player for each voice of the mix. */
export class Players {
  private readonly byKey = new Map<string, Player>();
  private started = 0;

  constructor(
    private readonly output: Output,
    private readonly library: Library,
  ) {}

  play(voices: readonly Voice[]): void {
    for (const [key, player] of this.byKey) {
      if (voices.some((voice) => voice.key === key)) continue;
      player.stop();
      this.byKey.delete(key);
    }
    for (const voice of voices) {
      const player =
        this.byKey.get(voice.key) ??
        new Player(this.output, this.library, (this.started++ * GOLDEN_SHARE) % 1);
      this.byKey.set(voice.key, player);
      player.play(voice);
    }
  }
}
