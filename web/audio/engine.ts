import type { Profile } from '../../machines/lift/profile';
import { clamp } from '../../machines/math';
import { Library } from './library';
import { mix, type MixMemory } from './mix';
import { Output, type SoundLayer } from './output';
import { Playback, SETTLE_SECONDS } from './playback';
import { Players } from './players';
import type { SoundScene } from './scene';

export interface SoundOptions {
  /** A node of your own graph to play into. By default the engine makes and owns an audio context. */
  readonly destination?: AudioNode | undefined;
  /** Where the sample files that profiles name are found. The default is `/sounds`. */
  readonly samplesUrl?: string | undefined;
  readonly volume?: number | undefined;
  readonly muted?: boolean | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
}

export interface SoundEngine {
  /** Whether the browser lets it play. Until then nothing is played, and nothing is saved up. */
  readonly enabled: boolean;
  /** From 0 to 1. */
  volume: number;
  muted: boolean;
  /** Call this from a click or a key press. */
  enable(): Promise<void>;
  /** Call this on each update, and on every frame while anything moves. */
  update(scene: SoundScene): void;
  /** Buzzes twice, for a request of this user's own that was refused. */
  refusal(): void;
  /** A layer's present RMS level, before volume and mute. */
  level(layer: SoundLayer): number;
  /** Fades out and lets go of everything. */
  close(): void;
}

function checkedVolume(volume: number): number {
  if (Number.isNaN(volume)) throw new RangeError('The volume must be a number from 0 to 1.');
  return clamp(volume, 0, 1);
}

export function createSound(options: SoundOptions = {}): SoundEngine {
  const { samplesUrl = '/sounds', onWarning = console.warn } = options;
  let [volume, muted, closed] = [checkedVolume(options.volume ?? 1), options.muted ?? false, false];
  const destination = options.destination ?? new AudioContext().destination;
  const { context } = destination;
  // Squared, so that equal steps of a slider sound about equal.
  const masterGain = (): number => (muted ? 0 : volume * volume);
  const output = new Output(destination, masterGain());
  const library = new Library(context, samplesUrl, onWarning);
  const players = new Players(output, library);
  // An offline context is fed while it is suspended.
  const enabled = (): boolean =>
    !closed && (context.state === 'running' || context instanceof OfflineAudioContext);
  let memory: MixMemory | undefined;
  let samples: Profile['sounds'];
  let buzzer: Playback | undefined;

  // Made now, so that the first trip's cues do not wait for them.
  for (const sound of ['working', 'travel', 'departure', 'braking', 'arrival'] as const)
    library.get(sound, undefined);

  return {
    get enabled() {
      return enabled();
    },
    get volume() {
      return volume;
    },
    set volume(next) {
      volume = checkedVolume(next);
      output.setGain(masterGain());
    },
    get muted() {
      return muted;
    },
    set muted(next) {
      muted = next;
      output.setGain(masterGain());
    },
    async enable() {
      if (!closed && context instanceof AudioContext) await context.resume();
    },
    update(scene) {
      if (closed) return;
      const mixed = mix(memory, scene, context.currentTime * 1000);
      for (const voice of mixed.voices) library.preload(voice.samples);
      samples = mixed.voices[0]?.samples;
      // A suspended context would keep all that it is given, and play it at once on waking.
      memory = enabled() ? mixed.memory : undefined;
      players.play(enabled() ? mixed.voices : []);
    },
    refusal() {
      if (!enabled()) return;
      buzzer?.stop();
      buzzer = new Playback(output.layers.cues, library.get('refusal', samples), { gain: 1, pan: 0 });
      buzzer.playOnce(0);
    },
    level: (layer) => (enabled() ? output.level(layer) : 0),
    close() {
      if (closed) return;
      closed = true;
      players.play([]);
      buzzer?.stop();
      const timer = new ConstantSourceNode(context, { offset: 0 });
      const release = (): void => {
        timer.disconnect();
        output.disconnect();
        if (!options.destination && context instanceof AudioContext) void context.close();
      };
      // The fade is timed on the audio clock, which stands still in a context that never woke.
      if (context instanceof AudioContext && context.state !== 'running') {
        release();
        return;
      }
      timer.onended = release;
      timer.connect(destination);
      timer.start();
      timer.stop(context.currentTime + SETTLE_SECONDS);
    },
  };
}
