import type { Voice } from './mix';

const GLIDE_SECONDS = 0.015;
/** By now a glide is 100 dB short of its end, and can be set on it unheard. */
export const SETTLE_SECONDS = 12 * GLIDE_SECONDS;
/** A sample file may begin or end in mid-wave. */
const EDGE_SECONDS = 0.002;

/** Moves a parameter from wherever it is, without a step, and ends exactly on `value`. */
export function glide(param: AudioParam, value: number, at: number): void {
  param.cancelScheduledValues(at);
  param.setTargetAtTime(value, at, GLIDE_SECONDS);
  param.setValueAtTime(value, at + SETTLE_SECONDS);
}

export type Placing = Pick<Voice, 'gain' | 'pan'>;

/** One buffer on its way to a layer. It lets go of its nodes when it ends. */
export class Playback {
  private readonly source: AudioBufferSourceNode;
  private readonly edges: GainNode;
  private readonly level: GainNode;
  private readonly panner: StereoPannerNode;
  private stopping = false;

  constructor(
    private readonly layer: AudioNode,
    readonly buffer: AudioBuffer,
    { gain, pan }: Placing,
    onEnded?: () => void,
  ) {
    const { context } = layer;
    this.source = new AudioBufferSourceNode(context, { buffer });
    this.edges = new GainNode(context);
    this.level = new GainNode(context, { gain });
    this.panner = new StereoPannerNode(context, { pan });
    this.source.connect(this.edges).connect(this.level).connect(this.panner).connect(layer);
    this.source.onended = () => {
      for (const node of [this.source, this.edges, this.level, this.panner]) node.disconnect();
      onEnded?.();
    };
  }

  playOnce(delaySeconds: number): void {
    const start = this.now + delaySeconds;
    const end = start + Math.max(this.buffer.duration, 2 * EDGE_SECONDS);
    this.edges.gain.value = 0;
    this.edges.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(1, start + EDGE_SECONDS)
      .setValueAtTime(1, end - EDGE_SECONDS)
      .linearRampToValueAtTime(0, end);
    this.source.start(start);
  }

  /** Loops that start at different points do not reinforce each other. */
  loop(startShare: number, pitch: number): void {
    this.source.loop = true;
    this.source.playbackRate.value = pitch;
    this.source.start(this.now, startShare * this.buffer.duration);
  }

  steer({ gain, pan }: Placing, pitch = 1): void {
    if (this.stopping) return;
    glide(this.level.gain, gain, this.now);
    glide(this.panner.pan, pan, this.now);
    glide(this.source.playbackRate, pitch, this.now);
  }

  /** Falls silent after this long, unless it is steered again. */
  expireIn(seconds: number): void {
    glide(this.level.gain, 0, this.now + seconds);
  }

  stop(): void {
    if (this.stopping) return;
    this.stopping = true;
    glide(this.level.gain, 0, this.now);
    this.source.stop(this.now + SETTLE_SECONDS);
  }

  private get now(): number {
    return this.layer.context.currentTime;
  }
}
