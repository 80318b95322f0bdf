import { io, type Socket } from 'socket.io-client';
import type { AnyActor, InspectionEvent } from 'xstate';
import { canFollow, followSystem, TOO_OLD_TO_FOLLOW } from '../../../machines/workbench/anyXState';
import type { Frame } from '../../../machines/workbench/inspection/frames';
import { ActorObserver } from '../../../machines/workbench/inspection/observer';
import { PROGRAM_NAMESPACE } from '../../../machines/workbench/inspection/relay';

/** The longest that a finished program stays alive for an inspector that does not answer. */
const LINGER_MS = 2000;
const TICK_MS = 100;

/** Keeps a program alive for a while. It counts ticks, so the time that the program is busy does not count. */
class Linger {
  private leftMs = 0;
  private ticker: ReturnType<typeof setInterval> | undefined;

  renew(): void {
    this.leftMs = LINGER_MS;
    this.ticker ??= setInterval(() => {
      this.leftMs -= TICK_MS;
      if (this.leftMs <= 0) this.end();
    }, TICK_MS);
  }

  end(): void {
    clearInterval(this.ticker);
    this.ticker = undefined;
  }
}

/** Past this a burst is skipped, and the actors are described afresh once it is over. */
const MAX_QUEUED_FRAMES = 2000;
const BATCH_FRAMES = 100;

/** In a browser, Socket.IO throws when it is asked not to keep the program alive. */
function timersCanUnref(): boolean {
  const timer = setTimeout(() => undefined);
  clearTimeout(timer);
  return typeof timer === 'object';
}

/** XState's `sessionId` will not do: each copy of XState in a program counts from zero. */
function actorIds(): (actor: object) => string {
  const run = Math.random().toString(36).slice(2, 8);
  const ids = new WeakMap<object, string>();
  let count = 0;
  return (actor) => {
    const id = ids.get(actor) ?? `${run}/${count++}`;
    ids.set(actor, id);
    return id;
  };
}

/** Sends a program's actors to the inspector. Nothing that goes wrong in here reaches the program. */
export class Publisher {
  /** Shared by all its actors, because one passes its data on to another. */
  readonly hidden = new Set<string>();
  private readonly socket: Socket;
  private readonly observer: ActorObserver;
  private queue: Frame[] = [];
  /** False while the inspector is absent or behind. It starts true, so a program's first steps are kept. */
  private wanted = true;
  private sending = false;
  private hasTimedOut = false;
  private hasWarned = false;
  private lastSeen: InspectionEvent | undefined;
  private readonly linger = new Linger();

  constructor(url: string) {
    this.observer = new ActorObserver({
      idOf: actorIds(),
      hidden: this.hidden,
      // XState stamps its timers with the wall clock, and the page shares this machine's.
      timeOf: () => Date.now(),
      isWanted: () => this.wanted,
      deliver: (frames) => {
        if (this.queue.push(...frames) >= MAX_QUEUED_FRAMES) this.wanted = false;
      },
    });
    this.socket = io(new URL(PROGRAM_NAMESPACE, url).href, {
      transports: ['websocket'],
      autoUnref: timersCanUnref(),
      forceNew: true,
      reconnectionDelay: 250,
      reconnectionDelayMax: 2000,
      timeout: LINGER_MS,
    });
    this.socket.on('connect', () => this.guarded(() => undefined));
    this.socket.on('connect_error', ({ message }) => {
      // A program that is busy from its start misses its own first attempt, so that one proves nothing.
      if (message !== 'timeout' || this.hasTimedOut) this.giveUp();
      this.hasTimedOut = true;
    });
    this.socket.on('disconnect', () => this.giveUp());
  }

  /** A system that is inspected twice gives the same event twice in a row. */
  readonly observe = (event: InspectionEvent): void => {
    if (event === this.lastSeen || !this.accepts(event.actorRef)) return;
    this.lastSeen = event;
    this.guarded(() => this.observer.observe(event));
  };

  attach(actor: AnyActor): void {
    if (!this.accepts(actor)) return;
    followSystem(actor, this.observe);
    this.guarded(() => this.observer.adopt(actor));
  }

  private accepts(actor: object): boolean {
    if (canFollow(actor)) return true;
    if (!this.hasWarned) console.warn(TOO_OLD_TO_FOLLOW);
    this.hasWarned = true;
    return false;
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch {
      // An actor that we cannot read is left out.
    }
    if (this.wanted || this.socket.connected) this.linger.renew();
    if (this.sending || !this.socket.connected) return;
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
      this.linger.renew();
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
    this.linger.end();
  }
}
