import { shallowRef, watch, type Ref } from 'vue';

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
  try {
    const stored = Number.parseFloat(localStorage.getItem(VOLUME_KEY) ?? '');
    if (stored >= 0 && stored <= 1) volume.value = stored;
    muted.value = localStorage.getItem(MUTED_KEY) === 'true';
  } catch {
    return { volume, muted };
  }
  watch([volume, muted], () => {
    try {
      localStorage.setItem(VOLUME_KEY, String(volume.value));
      localStorage.setItem(MUTED_KEY, String(muted.value));
    } catch {
      // Storage is full, so the setting lasts until the page is left.
    }
  });
  return { volume, muted };
}
