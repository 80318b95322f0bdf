import { inject, onScopeDispose, provide, shallowRef, watch, type InjectionKey, type Ref } from 'vue';
import type { SoundEngine, SoundScene } from '../../audio';
import type { Client } from '../../client/api';
import { withStorage } from '../shell/storage';
import type { Subject } from '../subject';

const VOLUME_KEY = 'hoistway.volume';
const DEFAULT_VOLUME = 0.8;

interface Preferences {
  readonly volume: Ref<number>;
  readonly muted: Ref<boolean>;
}

/** This browser remembers the volume, if it allows storage. Mute is not kept, since every page starts silent. */
function usePreferences(): Preferences {
  const [volume, muted] = [shallowRef(DEFAULT_VOLUME), shallowRef(false)];
  withStorage('localStorage', (storage) => {
    const stored = Number.parseFloat(storage.getItem(VOLUME_KEY) ?? '');
    if (stored >= 0 && stored <= 1) volume.value = stored;
  });
  watch(volume, () =>
    withStorage('localStorage', (storage) => storage.setItem(VOLUME_KEY, String(volume.value))),
  );
  return { volume, muted };
}

/** Asked about 60 times a second while sound is on. `undefined` leaves it to the selected lift or box. */
export type SceneSource = () => SoundScene | undefined;

export interface DashboardSound extends Preferences {
  /** There once the browser has allowed sound. */
  readonly engine: Readonly<Ref<SoundEngine | undefined>>;
  readonly enabled: Readonly<Ref<boolean>>;
  /** Call this from a click. */
  readonly enable: () => Promise<void>;
  readonly refusal: () => void;
}

const SOUND: InjectionKey<{ sound: DashboardSound; sources: Set<SceneSource> }> = Symbol('sound');

/** A box is heard with the lift that carries it, and a lift with its boxes. */
export function sceneOf(client: Client, subject: Subject | undefined): SoundScene {
  if (!subject) return {};
  const at = client.now();
  const box = subject.kind === 'compartment' ? client.compartments.get(subject.id, at) : undefined;
  const liftId = subject.kind === 'lift' ? subject.id : box?.lift;
  const lift = typeof liftId === 'string' ? client.lifts.get(liftId, at) : undefined;
  if (!lift) return { compartments: box && [box] };
  return { lifts: [lift], compartments: client.compartments.all(at).filter((each) => each.lift === lift.id) };
}

/** For the shell. The engine is fetched only when sound is turned on. */
export function provideSound(
  client: Readonly<Ref<Client | undefined>>,
  subject: () => Subject | undefined,
): DashboardSound {
  const { volume, muted } = usePreferences();
  const sources = new Set<SceneSource>();
  const engine = shallowRef<SoundEngine>();
  const enabled = shallowRef(false);
  let context: AudioContext | undefined;
  let feed: typeof import('../../audio/follow').feed | undefined;

  async function enable(): Promise<void> {
    // Whoever asks for sound wants to hear it, whatever was set before.
    muted.value = false;
    volume.value ||= DEFAULT_VOLUME;
    // Some browsers allow this only within the click itself, so it comes before the import.
    const opened = (context ??= new AudioContext());
    opened.onstatechange = () => (enabled.value = opened.state === 'running' && engine.value !== undefined);
    const [{ createSound }, follow] = await Promise.all([
      import('../../audio/engine'),
      import('../../audio/follow'),
      opened.resume(),
    ]);
    feed = follow.feed;
    engine.value ??= createSound({
      destination: opened.destination,
      volume: volume.value,
      muted: muted.value,
    });
    enabled.value = opened.state === 'running';
  }

  watch([engine, client], ([playing, followed], _previous, onCleanup) => {
    if (!playing || !followed || !feed) return;
    onCleanup(feed(playing, followed, () => [...sources].at(-1)?.() ?? sceneOf(followed, subject())));
  });
  watch([engine, volume, muted], ([playing]) => {
    if (playing) Object.assign(playing, { volume: volume.value, muted: muted.value });
  });
  onScopeDispose(() => void context?.close());

  const sound = { engine, enabled, volume, muted, enable, refusal: () => engine.value?.refusal() };
  provide(SOUND, { sound, sources });
  return sound;
}

/** The dashboard's sound. A view that gives a `source` decides what is heard for as long as it is shown. */
export function useSound(source?: SceneSource): DashboardSound {
  const provided = inject(SOUND);
  if (!provided) throw new Error('useSound works only inside the dashboard shell.');
  if (source) {
    provided.sources.add(source);
    onScopeDispose(() => provided.sources.delete(source));
  }
  return provided.sound;
}
