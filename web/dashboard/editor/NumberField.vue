<script setup lang="ts">
import { useId } from 'vue';
import NumberInput from './NumberInput.vue';

defineOptions({ inheritAttrs: false });
defineProps<{ label: string; unit?: string; value: number | undefined; problem?: string }>();
defineEmits<{ set: [value: number] }>();
const id = useId();
</script>

<template>
  <label class="labelled">
    <span
      >{{ label }} <small v-if="unit">({{ unit }})</small></span
    >
    <NumberInput
      v-bind="$attrs"
      :value
      :aria-invalid="!!problem"
      :aria-describedby="problem ? id : undefined"
      @set="$emit('set', $event)"
    />
  </label>
  <p v-if="problem" :id class="fault" role="alert">{{ problem }}</p>
</template>
