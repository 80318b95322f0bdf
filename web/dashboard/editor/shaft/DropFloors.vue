<script setup lang="ts">
import { reactive } from 'vue';
import { DEFAULT_SPACING, withDefaultLimits } from '../../../../machines/building/building';

defineEmits<{ drop: [count: number, spacing: number, first: number] }>();
const { maxFloors } = withDefaultLimits();
const form = reactive({ count: 8, spacing: DEFAULT_SPACING, first: 0 });
</script>

<template>
  <form class="fields drop" @submit.prevent="$emit('drop', form.count, form.spacing, form.first)">
    <label class="labelled">
      <span>Count</span>
      <input
        v-model.number="form.count"
        data-field="floors.count"
        class="entry"
        type="number"
        required
        min="1"
        :max="maxFloors"
      />
    </label>
    <label class="labelled">
      <span>Spacing <small>(m)</small></span>
      <input
        v-model.number="form.spacing"
        data-field="floors.spacing"
        class="entry"
        type="number"
        required
        min="0.01"
        step="any"
      />
    </label>
    <label class="labelled">
      <span>First</span>
      <input v-model.number="form.first" data-field="floors.first" class="entry" type="number" required />
    </label>
    <button class="button" title="Replace the floors with evenly spaced ones">Replace all</button>
  </form>
</template>

<style scoped>
.fields.drop {
  grid-template-columns: repeat(3, minmax(0, 1fr)) auto;
  align-items: end;
}
</style>
