<script setup lang="ts">
import { useId } from 'vue';
import type { Profile } from '../../../../machines/lift/profile';
import { checkProfile, messageOf, within } from '../draft/check';
import NumberInput from '../NumberInput.vue';
import type { Setting } from './settings';

const { profile } = defineProps<{ profile: Profile; settings: readonly Setting[] }>();
const emit = defineEmits<{ tune: [change: Partial<Profile>] }>();
const id = useId();

const problemAt = (key: string): string => messageOf(within(checkProfile(profile).problems, key));
const slide = (key: string, event: Event): void =>
  emit('tune', { [key]: (event.target as HTMLInputElement).valueAsNumber });
</script>

<template>
  <div v-for="{ key, label, unit, min, max, step } in settings" :key class="setting">
    <label :for="id + key">{{ label }}</label>
    <input
      type="range"
      :min
      :max
      :step
      :value="profile[key]"
      :aria-label="label"
      @input="slide(key, $event)"
    />
    <NumberInput
      :id="id + key"
      :data-field="key"
      :value="profile[key]"
      :aria-invalid="!!problemAt(key)"
      :aria-describedby="`${id}${key}-unit ${id}${key}-fault`"
      @set="emit('tune', { [key]: $event })"
    />
    <small :id="`${id}${key}-unit`">{{ unit }}</small>
    <p v-if="problemAt(key)" :id="`${id}${key}-fault`" class="fault" role="alert">{{ problemAt(key) }}</p>
  </div>
</template>

<style scoped>
.setting {
  display: grid;
  grid-template-columns: 98px minmax(0, 1fr) 64px 24px;
  gap: 2px 8px;
  align-items: center;
}

.setting + .setting {
  margin-top: -5px;
}

[type='range'] {
  width: 100%;
  margin: 0;
  accent-color: var(--accent);
}
</style>
