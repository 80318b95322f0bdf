import type { StreamSource } from '../messages';
import { HOLD_MS, send, type Router, type OwnerLink } from './router';

const RESUME_CHECK_MS = 50;

export interface StreamListener {
  /** Called for each new owner, which starts with a full sync. Null if the client was redirected instead. */
  source(ownerLink: OwnerLink): StreamSource | null;
  update(name: string, payload: unknown): void;
  opened?(): void;
  disconnected?(fault: string): void;
  /** The bucket has been out of reach for longer than a takeover takes. */
  stalled?(): void;
  isCongested?(): boolean;
}

/** Updates from one bucket's owner, for one client or mirror. Call `follow` whenever owners may have changed. */
export class BucketStream {
  /** Changes each time that the stream opens, so that messages from a previous owner are ignored. */
  id = 0;
  private ownerLink: OwnerLink | undefined;
  private cancelStall: (() => void) | undefined;
  private cancelResume: (() => void) | undefined;
  private isClosed = false;

  constructor(
    private readonly router: Router,
    readonly bucket: number,
    private readonly listener: StreamListener,
  ) {}

  follow(): void {
    const { router, listener } = this;
    const ownerLink = router.linkTo(this.bucket);
    if (this.isClosed || (ownerLink && ownerLink === this.ownerLink)) return;
    this.detach();
    if (!ownerLink) {
      this.cancelStall ??= router.clock.after(HOLD_MS, () => listener.stalled?.());
      return;
    }
    this.cancelStall?.();
    this.cancelStall = undefined;
    const source = listener.source(ownerLink);
    if (!source) return;
    [this.ownerLink, this.id] = [ownerLink, router.nextId()];
    router.listeners.set(this.id, (message) => {
      if (message.type === 'disconnected') listener.disconnected?.(message.fault);
      if (message.type !== 'update') return;
      listener.update(message.name, message.payload);
      if (!this.cancelResume && listener.isCongested?.()) this.pause();
    });
    send(ownerLink, { type: 'open', stream: this.id, source });
    listener.opened?.();
  }

  reopen(): void {
    this.detach();
    this.follow();
  }

  close(): void {
    this.isClosed = true;
    this.cancelStall?.();
    this.detach();
  }

  private detach(): void {
    const { ownerLink, id } = this;
    this.ownerLink = undefined;
    this.cancelResume?.();
    this.cancelResume = undefined;
    this.router.listeners.delete(id);
    if (ownerLink && ownerLink === this.router.linkTo(this.bucket))
      send(ownerLink, { type: 'close', stream: id });
  }

  /** While paused, the owner treats the stream as a slow client and skips updates, so no backlog grows here. */
  private pause(): void {
    const { ownerLink, id: stream } = this;
    if (!ownerLink) return;
    const wait = (): void => {
      this.cancelResume = this.router.clock.after(RESUME_CHECK_MS, () => {
        this.cancelResume = undefined;
        if (this.listener.isCongested?.()) wait();
        else send(ownerLink, { type: 'pause', stream, isPaused: false });
      });
    };
    wait();
    send(ownerLink, { type: 'pause', stream, isPaused: true });
  }
}
