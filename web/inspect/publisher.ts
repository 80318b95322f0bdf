import { io, type Socket } from 'socket.io-client';
import type { AnyActor, InspectionEvent } from 'xstate';
import type { Frame } from '../../machines/inspection/frames';
import { ActorObserver } from '../../machines/inspection/observer';
import { PROGRAM_NAMESPACE } from '../../machines/inspection/relay';

/** Past this a burst is skipped, and the actors are described afresh once it is over. */
const MAX_QUEUED_FRAMES = 2000;
const BATCH_FRAMES = 100;
/** The longest that a finished program stays alive to hand over its last frames. */
const LINGER_MS = 2000;

/** Sends a program's actors to the inspector. Nothing that goes wrong in here reaches the program. */
export class Publisher {
  private readonly socket: Socket;
  private readonly observer: ActorObserver;
  private queue: Frame[] = [];
  /** False while the inspector is absent or behind. It starts true, so a program's first steps are kept. */
  private wanted = true;
  private sending = false;
  private linger: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string) {
    const run = Math.random().toString(36).slice(2, 8);
    this.observer = new ActorObserver({
      idOf: (actor) => `${run}/${actor.sessionId}`,
      // XState stamps its timers with the wall clock, and the page shares this machine's.
      timeOf: () => Date.now(),
      isWanted: () => this.wanted,
      deliver: (frames) => {
        if (this.queue.push(...frames) >= MAX_QUEUED_FRAMES) this.wanted = false;
      },
    });
    this.socket = io(new URL(PROGRAM_NAMESPACE, url).href, {
      transports: ['websocket'],
      autoUnref: true,
      forceNew: true,
      reconnectionDelayMax: 2000,
      timeout: LINGER_MS,
    });
    this.socket.on('connect', () => this.guarded(() => undefined));
    this.socket.on('connect_error', () => this.giveUp());
    this.socket.on('disconnect', () => this.giveUp());
  }

  observe(event: InspectionEvent): void {
    this.guarded(() => this.observer.observe(event));
  }

  attach(actor: AnyActor): void {
    actor.system.inspect((event) => this.observe(event));
    this.guarded(() => this.observer.adopt(actor));
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch {
      // An actor that we cannot read is left out.
    }
    if (this.sending || !(this.wanted || this.socket.connected)) return;
    this.linger ??= setTimeout(() => (this.linger = undefined), LINGER_MS);
    if (!this.socket.connected) return;
    this.sending = true;
    queueMicrotask(() => this.send());
  }

  /** One batch is in flight at a time, so a slow inspector slows the feed and not the program. */
  private send(): void {
    try {
      if (!this.wanted && this.queue.length === 0 && this.socket.connected) {
        this.wanted = true;
        this.observer.announceAll();
      }
      this.observer.reportFailures();
    } catch {
      // As above.
    }
    if (this.queue.length > 0 && this.socket.connected) {
      this.socket.emit('frames', this.queue.splice(0, BATCH_FRAMES), () => this.send());
    } else {
      this.rest();
    }
  }

  private giveUp(): void {
    this.wanted = false;
    this.queue = [];
    this.rest();
  }

  private rest(): void {
    this.sending = false;
    clearTimeout(this.linger);
    this.linger = undefined;
  }
}
