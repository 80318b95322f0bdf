<script setup lang="ts">
import { computed, useId } from 'vue';
import NumberInput from '../NumberInput.vue';
import { vTyped } from '../typed';
import type { Field } from './field';

const { field, value, problem } = defineProps<{ field: Field; value: unknown; problem: string }>();
const emit = defineEmits<{ set: [value: string | number | true | undefined] }>();
const id = useId();

const shown = computed(() => (typeof value === 'string' || typeof value === 'number' ? value : undefined));
const common = computed(() => ({
  id,
  'data-field': field.path.join('.'),
  'aria-invalid': problem !== '',
  'aria-describedby': problem ? `${id}-fault` : undefined,
  disabled: field.disabled,
}));
/** A value that is no longer on offer stays in sight. */
const choices = computed(() => {
  const offered = field.choices ?? [];
  const isOffered = shown.value === undefined || offered.some((choice) => choice.value === value);
  return isOffered ? offered : [...offered, { value: shown.value, label: `${shown.value} (missing)` }];
});
const chosen = computed({
  get: () => shown.value ?? '',
  set: (next) => emit('set', next === '' ? undefined : next),
});

function commitText(event: Event): void {
  const input = event.target as HTMLInputElement;
  const text = input.value.trim().normalize();
  if (text === '' && field.usual === undefined) input.value = String(shown.value);
  else emit('set', text || undefined);
}
</script>

<template>
  <label v-if="field.kind === 'switch'" class="switch" :class="{ wide: field.wide }" :title="field.hint">
    <input
      v-bind="common"
      type="checkbox"
      :checked="value === true"
      @change="emit('set', value ? undefined : true)"
    />
    {{ field.label }}
  </label>
  <div v-else class="labelled" :class="{ wide: field.wide }" :title="field.hint">
    <label class="hint" :for="id">{{ field.label }}{{ field.unit ? ` (${field.unit})` : '' }}</label>
    <NumberInput
      v-if="field.kind === 'number'"
      v-bind="common"
      :value="typeof value === 'number' ? value : undefined"
      :optional="field.usual !== undefined"
      :placeholder="field.usual"
      @set="emit('set', $event)"
      @clear="emit('set', undefined)"
    />
    <select v-else-if="field.kind === 'choice'" v-model="chosen" v-bind="common" class="entry">
      <option value="">{{ field.usual }}</option>
      <option v-for="choice in choices" :key="choice.value" :value="choice.value">{{ choice.label }}</option>
    </select>
    <input
      v-else
      v-typed="shown"
      v-bind="common"
      class="entry"
      maxlength="256"
      :placeholder="field.usual?.toString()"
      @change="commitText"
    />
  </div>
  <p v-if="problem" :id="`${id}-fault`" class="fault" role="alert">{{ problem }}</p>
</template>

<style scoped>
.labelled {
  align-content: end;
}

label.hint {
  white-space: nowrap;
}

.wide {
  grid-column: span 2;
}

.switch {
  display: flex;
  gap: 4px;
  align-items: center;
  align-self: end;
  height: 30px;
}
</style>
