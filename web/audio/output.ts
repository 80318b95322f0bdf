import { glide } from './playback';

export type SoundLayer = 'working' | 'travel' | 'cues';

const KNEE = 0.6;
const CEILING = 0.95;
/** The limiter's curve covers signals up to this many times full scale, and is flat beyond. */
const HEADROOM = 4;

/** Straight up to the knee, then bending towards the ceiling. Unlike a compressor, it adds no delay. */
function limiterCurve(): Float32Array<ArrayBuffer> {
  const half = 2048;
  return Float32Array.from({ length: 2 * half + 1 }, (_, index) => {
    const input = (index / half - 1) * HEADROOM;
    const over = Math.abs(input) - KNEE;
    const room = CEILING - KNEE;
    return over <= 0 ? input : Math.sign(input) * (KNEE + room * Math.tanh(over / room));
  });
}

/** Three metered layers, through a limiter and the master volume. */
export class Output {
  readonly layers: Record<SoundLayer, AnalyserNode>;
  private readonly master: GainNode;
  private readonly window = new Float32Array(2048);

  constructor(destination: AudioNode, gain: number) {
    const { context } = destination;
    const sum = new GainNode(context, { gain: 1 / HEADROOM });
    this.master = new GainNode(context, { gain });
    sum
      .connect(new WaveShaperNode(context, { curve: limiterCurve() }))
      .connect(this.master)
      .connect(destination);
    const layer = (): AnalyserNode => {
      const meter = new AnalyserNode(context, { fftSize: this.window.length });
      meter.connect(sum);
      return meter;
    };
    this.layers = { working: layer(), travel: layer(), cues: layer() };
  }

  setGain(gain: number): void {
    glide(this.master.gain, gain, this.master.context.currentTime);
  }

  level(layer: SoundLayer): number {
    this.layers[layer].getFloatTimeDomainData(this.window);
    return Math.sqrt(this.window.reduce((sum, sample) => sum + sample * sample, 0) / this.window.length);
  }

  disconnect(): void {
    this.master.disconnect();
  }
}
