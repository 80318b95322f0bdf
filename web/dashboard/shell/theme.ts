import { computed, shallowRef, watch } from 'vue';
import { withStorage } from './storage';

const THEME_KEY = 'hoistway.theme';
export const THEMES = ['system', 'light', 'dark'] as const;

const stored = withStorage('localStorage', (storage) => storage.getItem(THEME_KEY));
export const theme = shallowRef(THEMES.find((name) => name === stored) ?? 'system');

const darkQuery = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = shallowRef(darkQuery.matches);
darkQuery.addEventListener('change', ({ matches }) => (systemIsDark.value = matches));

/** For a canvas, which must repaint when the colours change. */
export const isDark = computed(() =>
  theme.value === 'system' ? systemIsDark.value : theme.value === 'dark',
);

watch(theme, (name) => (document.documentElement.dataset.theme = name), { immediate: true, flush: 'sync' });
watch(theme, (name) => withStorage('localStorage', (storage) => storage.setItem(THEME_KEY, name)));
