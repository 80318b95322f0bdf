<script setup lang="ts">
import { nextTick, shallowRef, useId, useTemplateRef, watchEffect } from 'vue';
import type { SoundLayer } from '../../audio';
import { useSound } from './useSound';

const LAYERS: readonly { layer: SoundLayer; label: string }[] = [
  { layer: 'working', label: 'Working' },
  { layer: 'travel', label: 'Travel' },
  { layer: 'cues', label: 'Cues' },
];
const METER_MS = 60;
const METER_RANGE_DB = 60;

const { engine, enabled, enable, volume, muted } = useSound();
const mixerId = useId();
const trigger = useTemplateRef('trigger');
const open = shallowRef(false);
const failed = shallowRef(false);
const levels = shallowRef<readonly number[]>([]);

async function turnOn(): Promise<void> {
  try {
    await enable();
  } catch {
    failed.value = true;
    return;
  }
  await nextTick();
  trigger.value?.focus();
}

const meterShare = (rms: number): number => Math.max(0, 1 + (20 * Math.log10(rms)) / METER_RANGE_DB);

watchEffect((onCleanup) => {
  const playing = engine.value;
  if (!playing || !open.value) return;
  const read = (): void => {
    levels.value = LAYERS.map(({ layer }) => meterShare(playing.level(layer)));
  };
  const timer = setInterval(read, METER_MS);
  onCleanup(() => clearInterval(timer));
});
</script>

<template>
  <div class="sound">
    <button
      ref="trigger"
      class="button"
      :class="{ quiet: enabled }"
      :aria-label="enabled ? 'Sound' : failed ? 'Sound failed to start. Try again' : 'Turn sound on'"
      :popovertarget="enabled ? mixerId : undefined"
      @click="enabled || turnOn()"
    >
      <svg viewBox="0 0 20 20" width="18" height="18" aria-hidden="true">
        <path d="M2.5 7.5h3l4-3.5v12l-4-3.5h-3z" fill="currentColor" />
        <path v-if="enabled && !muted" d="M12.5 7.5a3.5 3.5 0 0 1 0 5M15 5a7 7 0 0 1 0 10" />
        <path v-else d="M13 7.5l5 5m0-5l-5 5" />
      </svg>
      <span v-if="!enabled" class="offer">{{ failed ? 'Sound failed to start' : 'Turn sound on' }}</span>
    </button>
    <div
      :id="mixerId"
      popover
      class="mixer"
      role="group"
      aria-label="Mixer"
      @toggle="open = $event.newState === 'open'"
    >
      <label>Volume <input v-model.number="volume" type="range" min="0" max="1" step="0.05" /></label>
      <label v-for="({ layer, label }, index) in LAYERS" :key="layer">
        {{ label }} <meter :value="levels[index] ?? 0" />
      </label>
      <button class="button" :aria-pressed="muted" @click="muted = !muted">Mute</button>
    </div>
  </div>
</template>

<style scoped>
.sound {
  flex: none;
}

.sound > button {
  display: flex;
  align-items: center;
  gap: 6px;
  white-space: nowrap;
}

svg {
  fill: none;
  stroke: currentColor;
  stroke-width: 1.5;
  stroke-linecap: round;
  stroke-linejoin: round;
}

.mixer {
  inset: 56px 12px auto auto;
  width: 260px;
  margin: 0;
  padding: 14px 16px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
  color: var(--text);
}

.mixer:popover-open {
  display: grid;
  gap: 10px;
}

label {
  display: grid;
  grid-template-columns: 64px minmax(0, 1fr);
  align-items: center;
  color: var(--text-muted);
  font-size: 13px;
}

input,
meter {
  width: 100%;
  margin: 0;
  accent-color: var(--accent);
}

meter::-webkit-meter-bar {
  border: 0;
  background: var(--well);
}

meter::-webkit-meter-optimum-value {
  background: var(--ok);
}

[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-soft);
}

@media (max-width: 1100px) {
  .offer {
    display: none;
  }
}
</style>
