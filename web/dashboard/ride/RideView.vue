<script setup lang="ts">
import { useTemplateRef } from 'vue';
import type { Client } from '../../client/api';
import RideHud from './RideHud.vue';
import { useGame } from './useGame';

defineOptions({ inheritAttrs: false });
const { client } = defineProps<{ client: Client }>();
const { hud, obstacle, game } = useGame(() => client, useTemplateRef('surface'));
</script>

<template>
  <div class="ride">
    <div
      v-show="!obstacle"
      ref="surface"
      class="surface"
      role="application"
      aria-label="The building in 3D"
      aria-describedby="ride-keys"
      tabindex="0"
    />
    <div v-if="obstacle" class="message" role="alert">
      <h2>You cannot ride here</h2>
      <p>{{ obstacle }}</p>
    </div>
    <RideHud
      v-else-if="hud"
      :hud
      @press="game()?.input.press($event)"
      @release="game()?.input.release($event)"
      @floor="game()?.pressFloor($event)"
    />
    <p v-else class="message">Joining…</p>
  </div>
</template>

<style scoped>
.ride {
  display: grid;
  position: relative;
  overflow: hidden;
}

.surface {
  position: absolute;
  inset: 0;
  outline: none;
  touch-action: none;
  cursor: crosshair;
}

.surface:focus-visible::after {
  content: '';
  position: absolute;
  inset: 0;
  border: 2px solid var(--lamp);
}

.surface :deep(canvas) {
  display: block;
  width: 100%;
  height: 100%;
}

.message {
  place-self: center;
  max-width: 46ch;
  padding: 16px;
  text-align: center;
}
</style>
