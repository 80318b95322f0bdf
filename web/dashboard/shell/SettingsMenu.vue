<script setup lang="ts">
import { theme, THEMES } from './theme';

const latencyMs = defineModel<number>('latencyMs', { required: true });
const dropped = defineModel<boolean>('dropped', { required: true });
</script>

<template>
  <button class="button quiet opener" popovertarget="settings" aria-label="Settings" title="Theme and link">
    <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
      <path d="M2 6h8M15 6h3M2 14h3M10 14h8" />
      <circle cx="12.5" cy="6" r="2.5" />
      <circle cx="7.5" cy="14" r="2.5" />
    </svg>
  </button>
  <div id="settings" popover role="group" aria-label="Settings of this browser">
    <fieldset class="themes">
      <legend class="caption">Theme</legend>
      <label v-for="name in THEMES" :key="name">
        <input v-model="theme" type="radio" name="theme" :value="name" />{{ name }}
      </label>
    </fieldset>
    <fieldset class="trial">
      <legend class="caption">Try a bad link</legend>
      <p class="muted">See how lifts are followed on a poor network. Only this tab is affected.</p>
      <p class="latency">
        <label for="latency">Added round trip</label><span aria-hidden="true">{{ latencyMs }} ms</span>
      </p>
      <input
        id="latency"
        v-model.number="latencyMs"
        type="range"
        min="0"
        max="2000"
        step="50"
        :aria-valuetext="`${latencyMs} milliseconds`"
      />
      <button class="button" :aria-pressed="dropped" @click="dropped = !dropped">Drop the link</button>
    </fieldset>
  </div>
</template>

<style scoped>
.opener {
  display: grid;
  padding: 6px;
}

svg {
  fill: none;
  stroke: currentColor;
  stroke-width: 1.5;
  stroke-linecap: round;
}

[popover] {
  inset: 56px 12px auto auto;
  width: 300px;
  margin: 0;
}

fieldset {
  min-width: 0;
  margin: 0;
  padding: 6px 0 0;
  border: 0;
}

legend {
  padding: 0;
}

input {
  margin: 0;
}

.themes {
  display: flex;
  justify-content: space-between;
  margin-bottom: 20px;
}

.themes label {
  display: flex;
  align-items: center;
  gap: 6px;
  min-height: 28px;
  text-transform: capitalize;
}

.trial {
  display: grid;
  gap: 10px;
}

.latency {
  display: flex;
  justify-content: space-between;
  font-variant-numeric: tabular-nums;
}
</style>
