import type { Frame, RegisterFrame } from '../../../machines/workbench/inspection/frames';

const MAX_FRAMES = 10_000;
const MAX_CHARACTERS = 32_000_000;
const MAX_BASELINES = 2000;

/** The newest frames, and each actor's baseline: its state just before the oldest of them. */
export class FrameLog {
  private readonly kept = new Map<number, { readonly frame: Frame; readonly size: number }>();
  private readonly baselines = new Map<string, RegisterFrame>();
  private first = 0;
  private size = 0;

  get end(): number {
    return this.first + this.kept.size;
  }

  add(frame: Frame): void {
    const size = JSON.stringify(frame).length;
    this.kept.set(this.end, { frame, size });
    this.size += size;
    while (this.kept.size > MAX_FRAMES || this.size > MAX_CHARACTERS) this.dropOldest();
  }

  /** Up to `count` frames from `from` on. If some were dropped unread, each actor's baseline comes first. */
  read(from: number, count: number): { frames: Frame[]; next: number } {
    const frames: Frame[] = from < this.first ? [...this.baselines.values()] : [];
    const start = Math.max(from, this.first);
    const next = Math.min(this.end, start + count);
    for (let index = start; index < next; index++) {
      const entry = this.kept.get(index);
      if (entry) frames.push(entry.frame);
    }
    return { frames, next };
  }

  private dropOldest(): void {
    const oldest = this.kept.get(this.first);
    this.kept.delete(this.first++);
    if (!oldest) return;
    const { frame, size } = oldest;
    const baseline = this.baselines.get(frame.sessionId);
    this.size -= size;
    if (frame.type === 'service.stop') this.baselines.delete(frame.sessionId);
    else if (frame.type === 'service.register') this.baselines.set(frame.sessionId, frame);
    else if (frame.type === 'service.state' && baseline) {
      this.baselines.set(frame.sessionId, { ...baseline, state: frame.state, detail: frame.detail });
    }
    const [oldestActor] = this.baselines.keys();
    if (oldestActor !== undefined && this.baselines.size > MAX_BASELINES) this.baselines.delete(oldestActor);
  }
}
