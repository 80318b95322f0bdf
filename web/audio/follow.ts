import type { Client } from '../client/api';
import { createSound, type SoundEngine, type SoundOptions } from './engine';
import type { Listener, SoundScene } from './scene';

/** A timer, because animation frames stop in a hidden tab and its sound does not. */
const TICK_MS = 16;
const GESTURES = ['click', 'keydown', 'touchend'] as const;

export interface FollowOptions extends SoundOptions {
  /** Asked on every update. With it, only the near lifts sound, placed in space. */
  readonly listener?: (() => Listener | undefined) | undefined;
}

/** Keeps an engine fed from `read`, until the function returned is called. */
export function feed(engine: SoundEngine, client: Client, read: () => SoundScene): () => void {
  // Stale state is not played. Forgetting it also keeps what a reconnect brings from sounding as if it had just happened.
  const tick = (): void => engine.update(client.connection === 'connected' ? read() : {});
  const timer = setInterval(tick, TICK_MS);
  const stopListening = client.on('connection', tick);
  tick();
  return () => {
    clearInterval(timer);
    stopListening();
    engine.update({});
  };
}

/** Plays all that a client sees, from the page's first click or key press until either is closed. */
export function followSound(client: Client, options: FollowOptions = {}): SoundEngine {
  const engine = createSound(options);
  const stopFeeding = feed(engine, client, () => {
    const at = client.now();
    const listener = options.listener?.();
    return { lifts: client.lifts.all(at), compartments: client.compartments.all(at), listener };
  });
  // Once a game's own context has run, it is suspended only because the game wants it so.
  const lent = options.destination?.context;
  let hasRun = lent?.state === 'running';
  const noteState = (): void => void (hasRun ||= lent?.state === 'running');
  lent?.addEventListener('statechange', noteState);
  function enable(): void {
    if (lent?.state !== 'closed' && !(hasRun && lent?.state === 'suspended')) void engine.enable();
  }
  for (const gesture of GESTURES) addEventListener(gesture, enable, true);
  const closeEngine = engine.close.bind(engine);
  const stopWatching = client.on('connection', (state) => {
    if (state === 'closed') engine.close();
  });
  engine.close = () => {
    for (const gesture of GESTURES) removeEventListener(gesture, enable, true);
    lent?.removeEventListener('statechange', noteState);
    stopWatching();
    stopFeeding();
    closeEngine();
  };
  return engine;
}
