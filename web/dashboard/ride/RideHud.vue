<script setup lang="ts">
import { computed } from 'vue';
import type { Hud } from './hud';
import TouchPad from './TouchPad.vue';

const { hud } = defineProps<{ hud: Hud }>();
const emit = defineEmits<{ press: [code: string]; release: [code: string]; floor: [floor: number] }>();

function tap(code: string): void {
  emit('press', code);
  emit('release', code);
}

const MOVING = {
  WASD: 'move',
  'Mouse, arrows': 'look',
  Shift: 'sprint',
  Space: 'jump',
  X: 'slide',
  E: 'use',
};
const FIGHTING = { 'Click, F': 'fire', 'Right click, Q': 'aim' };
const keys = computed(() => ({ ...MOVING, ...(hud.health === null ? {} : FIGHTING), Esc: 'free the mouse' }));
</script>

<template>
  <div class="hud" :class="{ hurt: hud.isHurt || !hud.isAlive }" @mousedown.prevent>
    <div class="plate where">
      <strong data-hud="place">{{ hud.place }}</strong>
      <span data-hud="lift">{{ hud.liftState }}</span>
      <b v-show="hud.warnings.length > 0" class="bad" data-hud="warnings">{{ hud.warnings.join(' · ') }}</b>
      <span data-hud="riders">{{ hud.riders === 1 ? 'Riding alone' : `${hud.riders} riders` }}</span>
      <label v-if="hud.health !== null" class="health">
        Health <progress :value="hud.health" max="100" />
        <b data-hud="health">{{ hud.health }}</b>
      </label>
    </div>
    <div class="notices" role="log" aria-label="Notices">
      <p v-for="{ key, text, isBad } in hud.notices" :key class="plate" :class="{ bad: isBad }">{{ text }}</p>
    </div>
    <ol v-if="hud.panel.length > 0" class="plate panel" aria-label="Cabin buttons">
      <li
        v-for="{ floor, name, isLit, isLocked, isChosen } in hud.panel"
        :key="floor"
        :aria-current="isChosen"
      >
        <button tabindex="-1" @click="$emit('floor', floor)">
          <kbd :class="{ lit: isLit }">{{ floor }}</kbd> {{ name === String(floor) ? '' : name }}
          <small v-if="isLocked" class="bad">locked</small>
        </button>
      </li>
    </ol>
    <div
      v-if="hud.crosshair"
      class="crosshair"
      :data-on-target="hud.crosshair.isOnTarget"
      :style="{ '--radius': `${hud.crosshair.radius}cqh` }"
    />
    <div class="foot">
      <div role="status" data-hud="prompt">
        <p v-if="!hud.isAlive" class="plate prompt bad">Eliminated</p>
        <p v-else-if="hud.prompts.length > 0" class="plate prompt">
          <button v-for="{ key, prompt } in hud.prompts" :key tabindex="-1" @click="tap(`Key${key}`)">
            <kbd class="lit">{{ key }}</kbd> {{ prompt }}
          </button>
        </p>
      </div>
      <TouchPad
        :is-armed="hud.crosshair !== null"
        @press="$emit('press', $event)"
        @release="$emit('release', $event)"
      />
      <ul id="ride-keys" class="plate keys" aria-label="Keys">
        <li v-for="(does, key) in keys" :key>
          <kbd>{{ key }}</kbd> {{ does }}
        </li>
      </ul>
    </div>
  </div>
</template>

<style scoped>
/* It is always dusk in the picture, so these colours do not follow the theme. */
.hud {
  position: absolute;
  inset: 0;
  container-type: size;
  color-scheme: dark;
  color: #f3f0e9;
  pointer-events: none;
}
.hud > * {
  position: absolute;
}
.hurt {
  background: radial-gradient(transparent 45%, #c4161699);
}
.plate {
  margin: 0;
  padding: 8px 12px;
  border-radius: 8px;
  background: #10141ae0;
  list-style: none;
}
.bad {
  color: #ffa69e;
}
.where {
  display: grid;
  inset: 12px auto auto 12px;
  gap: 2px;
  max-width: 50%;
  overflow-wrap: anywhere;
}
.where strong {
  color: var(--lamp);
  font-size: 1.15em;
}
.health {
  display: flex;
  align-items: center;
  gap: 8px;
}
progress {
  width: 110px;
  accent-color: #62c797;
}
.notices {
  display: grid;
  inset: 12px 12px auto auto;
  justify-items: end;
  gap: 4px;
  max-width: 45%;
}
.panel {
  display: grid;
  inset: 50% 12px auto auto;
  gap: 2px;
  translate: 0 -50%;
}
.panel li {
  padding: 3px 6px;
  border-radius: 6px;
}
.panel [aria-current='true'] {
  outline: 2px solid var(--lamp);
}
kbd {
  display: inline-block;
  min-width: 1.7em;
  padding: 1px 6px;
  border-radius: 5px;
  background: #364052;
  color: inherit;
  font: inherit;
  font-weight: 600;
  text-align: center;
}
.lit {
  background: var(--lamp);
  color: var(--on-lamp);
}
.foot {
  display: grid;
  inset: auto 12px 12px;
  justify-items: center;
  gap: 12px;
}
.prompt {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 4px 16px;
  font-size: 1.15em;
}
.prompt button,
.panel button {
  padding: 0;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  text-align: left;
  pointer-events: auto;
}
.panel button {
  width: 100%;
}
.keys {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 4px 14px;
  font-size: 12px;
}
.crosshair {
  inset: 50% auto auto 50%;
  width: calc(var(--radius) * 2 + 8px);
  aspect-ratio: 1;
  border: 2px solid;
  border-radius: 50%;
  background: radial-gradient(currentcolor 1.5px, transparent 2px);
  box-shadow: 0 0 2px #000;
  translate: -50% -50%;
}
.crosshair[data-on-target='true'] {
  color: #ff3b30;
}
@media (pointer: coarse) {
  .keys,
  .prompt kbd {
    display: none;
  }
  .prompt button,
  .panel button {
    min-width: 44px;
    min-height: 44px;
  }
  /* Between the top of the picture and the prompt, where it scrolls if it must. */
  .panel {
    top: 64px;
    max-height: max(104px, 100cqh - 310px);
    overflow-y: auto;
    translate: none;
    pointer-events: auto;
  }
  .panel li {
    padding-block: 0;
  }
}
</style>
