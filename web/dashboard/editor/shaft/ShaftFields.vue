<script setup lang="ts">
import { computed } from 'vue';
import type { Problem } from '../../../../machines/building/reader/problem';
import type { DraftLift, DraftShaft } from '../draft/draft';
import type { Field } from '../fields/field';
import FieldGroup from '../fields/FieldGroup.vue';
import IdField from '../fields/IdField.vue';
import { LABELS } from '../fields/labels';
import NumberField from '../NumberField.vue';
import { leanOf, upOf } from './lean';
import PlanView from './PlanView.vue';

const { lift } = defineProps<{
  lift: DraftLift;
  lifts: ReadonlyMap<string, DraftLift>;
  problems: readonly Problem[];
}>();
const emit = defineEmits<{ edit: [lift: DraftLift]; rename: [id: string] }>();

const BASE = ([0, 1, 2] as const).map((axis): Field => ({
  path: ['shaft', 'base', axis],
  label: LABELS[`base[${axis}]`],
  kind: 'number',
  unit: 'm',
}));
const LENGTH: Field = {
  path: ['shaft', 'length'],
  label: LABELS.length,
  kind: 'number',
  unit: 'm',
  usual: 'auto',
};
const BANK: Field = {
  path: ['bank'],
  label: 'Bank',
  kind: 'text',
  usual: 'none',
  wide: true,
  hint: 'Lifts of one bank share hall buttons',
};

const lean = computed(() => leanOf(lift.shaft.up));
const reshape = (change: Partial<DraftShaft>): void =>
  emit('edit', { ...lift, shaft: { ...lift.shaft, ...change } });
</script>

<template>
  <div class="shaft">
    <PlanView :lift :lifts @place="reshape({ base: $event })" />
    <div class="fields">
      <FieldGroup :entry="lift" :fields="BASE" :problems @edit="emit('edit', $event)" />
      <NumberField
        label="Tilt"
        data-field="shaft.up"
        unit="°"
        :value="lean.tilt"
        @set="reshape({ up: upOf({ ...lean, tilt: $event }) })"
      />
      <NumberField
        label="Bearing"
        unit="°"
        :value="lean.bearing"
        :disabled="lean.tilt === 0"
        :title="lean.tilt === 0 ? 'An upright shaft has no bearing. Tilt it first.' : 'Anticlockwise from +x'"
        @set="reshape({ up: upOf({ ...lean, bearing: $event }) })"
      />
      <FieldGroup :entry="lift" :fields="[LENGTH]" :problems @edit="emit('edit', $event)" />
      <IdField :id="lift.id" noun="Lift" :taken="lifts" @rename="emit('rename', $event)" />
      <FieldGroup :entry="lift" :fields="[BANK]" :problems @edit="emit('edit', $event)" />
    </div>
  </div>
</template>

<style scoped>
.shaft {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 10px;
}
</style>
