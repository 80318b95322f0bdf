import { SOUND_NAMES, type Profile, type SoundName } from '../../machines/lift/profile';
import { messageOf } from '../../machines/errors';
import { clamp } from '../../machines/math';
import { RECIPES } from './synthesis';

const MAX_SYNTHESISED = 32;
/** Below this, as on a headset in a call, the noise filters are unstable. The browser resamples. */
const MIN_SAMPLE_RATE = 16_000;
const MAX_MOTION_MS = 8000;
/** Motions of nearly one length share a sound. */
const MOTION_STEP_MS = 50;

/** The buffer for each sound: the profile's sample once it has loaded, and until then the synthesised one. */
export class Library {
  private readonly synthesised = new Map<string, AudioBuffer>();
  private readonly loaded = new Map<string, AudioBuffer | undefined>();

  constructor(
    private readonly context: BaseAudioContext,
    private readonly samplesUrl: string,
    private readonly warn: (message: string) => void,
  ) {}

  get(sound: SoundName, samples: Profile['sounds'], lastsMs = 0): AudioBuffer {
    const file = samples?.[sound];
    return (file === undefined ? undefined : this.loaded.get(file)) ?? this.synthesise(sound, lastsMs);
  }

  /** Asks for each file once. */
  preload(samples: Profile['sounds']): void {
    for (const sound of SOUND_NAMES) {
      const file = samples?.[sound];
      if (file === undefined || this.loaded.has(file)) continue;
      this.loaded.set(file, undefined);
      this.load(file).catch((error: unknown) => {
        const cause = messageOf(error);
        this.warn(`The sample "${file}" did not load (${cause}). The built-in sound plays in its place.`);
      });
    }
  }

  private async load(file: string): Promise<void> {
    const path = file.split('/').map(encodeURIComponent).join('/');
    const response = await fetch(`${this.samplesUrl.replace(/\/$/, '')}/${path}`);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    this.loaded.set(file, await this.context.decodeAudioData(await response.arrayBuffer()));
  }

  private synthesise(sound: SoundName, lastsMs: number): AudioBuffer {
    const steps = Math.round(clamp(lastsMs, MOTION_STEP_MS, MAX_MOTION_MS) / MOTION_STEP_MS);
    const key = `${sound} ${steps}`;
    let buffer = this.synthesised.get(key);
    if (!buffer) {
      const sampleRate = Math.max(this.context.sampleRate, MIN_SAMPLE_RATE);
      const data = RECIPES[sound](sampleRate, (steps * MOTION_STEP_MS) / 1000);
      buffer = new AudioBuffer({ length: data.length, sampleRate });
      buffer.getChannelData(0).set(data);
    }
    // A map keeps its order, so the first key is the one unused for longest.
    this.synthesised.delete(key);
    this.synthesised.set(key, buffer);
    const [oldest = key] = this.synthesised.keys();
    if (this.synthesised.size > MAX_SYNTHESISED) this.synthesised.delete(oldest);
    return buffer;
  }
}
