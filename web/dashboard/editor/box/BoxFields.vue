<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { DEFAULT_BOX } from '../../../../machines/compartment/pose';
import { boxProblems } from '../draft/check';
import type { Draft, DraftBox, DraftLift } from '../draft/draft';
import EntryPicker from '../EntryPicker.vue';
import type { Field } from '../fields/field';
import FieldGroup from '../fields/FieldGroup.vue';
import IdField from '../fields/IdField.vue';
import { LABELS } from '../fields/labels';
import FoldedBlock from '../FoldedBlock.vue';
import NameForm from '../NameForm.vue';

/** A new box starts under `lift`, the one on show. */
const { draft, lift } = defineProps<{ draft: Draft; lift: DraftLift | undefined }>();
const emit = defineEmits<{ edit: [draft: Draft] }>();

const UNITS = { boxTravel: 'm', boxSpeed: 'm/s', parkedSpeed: 'm/s', doorSwing: '°', doorSpeed: '°/s' };
const MOTION = (Object.keys(UNITS) as (keyof typeof UNITS)[]).map((key): Field => ({
  path: [key],
  label: LABELS[key],
  kind: 'number',
  unit: UNITS[key],
  usual: DEFAULT_BOX[key],
}));
const VEHICLE: readonly Field[] = [
  ...([0, 1, 2] as const).map((axis): Field => ({
    path: ['position', axis],
    label: LABELS[`position[${axis}]`],
    kind: 'number',
    unit: 'm',
  })),
  { path: ['bucket'], label: 'Bucket', kind: 'number', usual: 0, hint: 'The instance of the world' },
];

const boxes = computed(() => new Map(draft.compartments.map((one) => [one.id, one])));
const picked = shallowRef<string>();
const box = computed(
  () =>
    boxes.value.get(picked.value ?? '') ??
    draft.compartments.find((one) => one.lift === lift?.id) ??
    draft.compartments[0],
);
const faulty = computed(() => draft.compartments.find((one) => boxProblems(draft, one).length > 0)?.id);
const fields = computed((): Field[] => {
  const choices = [...draft.lifts.keys()].map((id) => ({ value: id, label: `Lift ${id}` }));
  const carrier: Field = {
    path: ['lift'],
    label: 'Carried by',
    kind: 'choice',
    choices,
    usual: 'A vehicle',
    wide: true,
  };
  return [carrier, ...(box.value?.lift === undefined ? VEHICLE : []), ...MOTION];
});

/** Only a vehicle's box has a place and a bucket of its own. One that leaves a lift starts where that lift is. */
function placed(next: DraftBox): DraftBox {
  if (next.lift !== undefined) return { ...next, position: undefined, bucket: undefined };
  const left = draft.lifts.get(box.value?.lift ?? '');
  return {
    ...next,
    position: next.position ?? left?.shaft.base ?? [0, 0, 0],
    bucket: next.bucket ?? left?.bucket,
  };
}

function add(id: string): void {
  emit('edit', { ...draft, compartments: [...draft.compartments, placed({ id, lift: lift?.id })] });
  picked.value = id;
}

function change(next: DraftBox): void {
  emit('edit', {
    ...draft,
    compartments: draft.compartments.map((one) => (one === box.value ? placed(next) : one)),
  });
  picked.value = next.id;
}

const remove = (): void =>
  emit('edit', { ...draft, compartments: draft.compartments.filter((one) => one !== box.value) });

watch(faulty, (id) => (picked.value = id ?? picked.value), { immediate: true });
</script>

<template>
  <FoldedBlock title="Boxes" :faulty="faulty !== undefined">
    <div class="row">
      <EntryPicker noun="Box" :model-value="box?.id" :entries="boxes" @update:model-value="picked = $event" />
      <NameForm noun="box" :taken="boxes" @add="add" />
      <button v-if="box" class="button" aria-label="Remove box" @click="remove">Remove</button>
    </div>
    <div v-if="box" class="fields">
      <IdField :id="box.id" noun="Box" :taken="boxes" @rename="change({ ...box, id: $event })" />
      <FieldGroup :entry="box" :fields :problems="boxProblems(draft, box)" @edit="change" />
    </div>
    <p v-if="faulty !== undefined && faulty !== box?.id" class="fault">Box {{ faulty }} has a problem.</p>
  </FoldedBlock>
</template>
