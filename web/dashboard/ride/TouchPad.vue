<script setup lang="ts">
import { computed } from 'vue';

const { isArmed } = defineProps<{ isArmed: boolean }>();
defineEmits<{ press: [code: string]; release: [code: string] }>();

const MOVING = [
  { code: 'KeyW', name: 'Forward', face: '▲' },
  { code: 'KeyA', name: 'Left', face: '◀' },
  { code: 'KeyS', name: 'Back', face: '▼' },
  { code: 'KeyD', name: 'Right', face: '▶' },
  { code: 'Space', name: 'Jump', face: 'Jump' },
];
const FIGHTING = [
  { code: 'KeyQ', name: 'Aim', face: 'Aim' },
  { code: 'KeyF', name: 'Fire', face: 'Fire' },
];
const keys = computed(() => (isArmed ? [...MOVING, ...FIGHTING] : MOVING));
</script>

<template>
  <div class="pad" role="group" aria-label="Touch controls" @contextmenu.prevent>
    <button
      v-for="{ code, name, face } in keys"
      :key="code"
      tabindex="-1"
      :aria-label="name"
      :style="{ gridArea: name }"
      @pointerdown="$emit('press', code)"
      @pointerup="$emit('release', code)"
      @pointerleave="$emit('release', code)"
    >
      {{ face }}
    </button>
  </div>
</template>

<style scoped>
.pad {
  display: none;
  grid-template: '. Forward . . . Fire' 52px 'Left Back Right . Aim Jump' 52px / 52px 52px 52px 1fr 52px 52px;
  gap: 4px;
  width: 100%;
}

button {
  padding: 0;
  border: 1px solid #f3f0e966;
  border-radius: 12px;
  background: #10141ae0;
  color: inherit;
  pointer-events: auto;
  touch-action: none;
  user-select: none;
}

button:active {
  background: #364052;
}

@media (any-pointer: coarse) {
  .pad {
    display: grid;
  }
}
</style>
