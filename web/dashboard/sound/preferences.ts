import { shallowRef, watch, type Ref } from 'vue';
import { withStorage } from '../shell/storage';

const VOLUME_KEY = 'hoistway.volume';
const MUTED_KEY = 'hoistway.muted';
const DEFAULT_VOLUME = 0.8;

export interface Preferences {
  readonly volume: Ref<number>;
  readonly muted: Ref<boolean>;
}

/** Volume and mute, which this browser remembers if it allows storage. */
export function usePreferences(): Preferences {
  const [volume, muted] = [shallowRef(DEFAULT_VOLUME), shallowRef(false)];
  withStorage('localStorage', (storage) => {
    const stored = Number.parseFloat(storage.getItem(VOLUME_KEY) ?? '');
    if (stored >= 0 && stored <= 1) volume.value = stored;
    muted.value = storage.getItem(MUTED_KEY) === 'true';
  });
  watch([volume, muted], () =>
    withStorage('localStorage', (storage) => {
      storage.setItem(VOLUME_KEY, String(volume.value));
      storage.setItem(MUTED_KEY, String(muted.value));
    }),
  );
  return { volume, muted };
}
