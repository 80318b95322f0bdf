/** A value over time, in seconds. One made of noise has state, so it is read once a sample, in order. */
export type Signal = (seconds: number) => number;

export type Partials = readonly (readonly [hertz: number, level: number, decaySeconds?: number])[];

const TURN = 2 * Math.PI;

export const sine = (cycles: number): number => Math.sin(TURN * cycles);

/** Rises smoothly from 0 to 1 as `share` does. */
export const ease = (share: number): number =>
  share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share);

/** Steady partials, or with decay times the modes of something struck. */
export function partials(modes: Partials): Signal {
  return (seconds) => {
    if (seconds <= 0) return 0;
    let sum = 0;
    for (const [hertz, level, decay = Infinity] of modes) {
      if (seconds < 10 * decay) sum += level * Math.exp(-seconds / decay) * sine(hertz * seconds);
    }
    return sum;
  };
}

/** A blow at `at` seconds. */
export function strike(at: number, modes: Partials): Signal {
  const ring = partials(modes);
  return (seconds) => ease((seconds - at) / 0.001) * ring(seconds - at);
}

/** Seeded noise through a resonant band-pass filter, with an RMS near 1. */
export function noiseBand(sampleRate: number, hertz: number, q: number): Signal {
  const step = 2 * Math.sin((Math.PI * hertz) / sampleRate);
  const scale = Math.sqrt((3 * sampleRate) / (Math.PI * hertz * q));
  let [seed, low, band] = [Math.imul(hertz, 0x9e3779b1), 0, 0];
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    low += step * band;
    band += step * (seed / 2 ** 31 - low - band / q);
    return band * scale;
  };
}

/** Noise below `hertz` that falls away steeply above it, as sound does through a cabin's wall. */
export function rumble(sampleRate: number, hertz: number): Signal {
  const noise = noiseBand(sampleRate, hertz, 1);
  const share = (TURN * 2 * hertz) / sampleRate;
  let smooth = 0;
  return (seconds) => (smooth += share * (noise(seconds) - smooth));
}

/** Samples a one-shot, which starts and ends at zero. */
export function renderShot(sampleRate: number, seconds: number, signal: Signal): Float32Array {
  const data = new Float32Array(Math.ceil(seconds * sampleRate));
  for (let index = 0; index < data.length; index++) {
    const t = index / sampleRate;
    data[index] = signal(t) * ease(t / 0.001) * ease((data.length - 1 - index) / sampleRate / 0.04);
  }
  return data;
}

/** Samples a seamless loop. The tone must repeat in `seconds`; the noise is cross-faded with its own overrun. */
export function renderLoop(sampleRate: number, seconds: number, tone: Signal, noise: Signal): Float32Array {
  const data = new Float32Array(Math.round(seconds * sampleRate));
  for (let index = 0; index < data.length; index++) data[index] = noise(index / sampleRate);
  const overlap = Math.round(0.2 * sampleRate);
  return data.map((sample, index) => {
    const t = index / sampleRate;
    if (index >= overlap) return tone(t) + sample;
    const turn = index / overlap / 4;
    return tone(t) + sample * sine(turn) + noise(seconds + t) * sine(turn + 0.25);
  });
}
