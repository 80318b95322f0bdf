<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import {
  DEFAULT_CABIN,
  DEFAULT_CAPACITY,
  DEFAULT_PARK_AFTER_MS,
} from '../../../../machines/building/building';
import type { Problem } from '../../../../machines/building/reader/problem';
import type { Client } from '../../../client/api';
import type { DraftLift } from '../draft/draft';
import { fieldOf, type Field } from '../fields/field';
import FieldGroup from '../fields/FieldGroup.vue';
import { LABELS } from '../fields/labels';
import FoldedBlock from '../FoldedBlock.vue';

const { client, lift, problems } = defineProps<{
  client: Client;
  lift: DraftLift;
  problems: readonly Problem[];
}>();
const emit = defineEmits<{ edit: [lift: DraftLift] }>();

const CABIN: readonly Field[] = [
  { path: ['cabin', 'width'], label: 'Width', kind: 'number', unit: 'm', usual: DEFAULT_CABIN.width },
  { path: ['cabin', 'depth'], label: 'Depth', kind: 'number', unit: 'm', usual: DEFAULT_CABIN.depth },
  { path: ['cabin', 'height'], label: 'Height', kind: 'number', unit: 'm', usual: DEFAULT_CABIN.height },
  {
    path: ['cabin', 'yaw'],
    label: LABELS.yaw,
    kind: 'number',
    unit: '°',
    usual: DEFAULT_CABIN.yaw,
    hint: 'Anticlockwise. At 0 the front faces -y',
  },
  { path: ['capacity'], label: 'Capacity', kind: 'number', unit: 'people', usual: DEFAULT_CAPACITY },
  { path: ['cabin', 'open'], label: 'Open platform', kind: 'switch', hint: 'No walls, roof or doors' },
];

/** Undefined for whoever may not list the scripts, and types a name instead. */
const scripts = shallowRef<readonly string[]>();

/** The server may reload its scripts at any time, so they are listed whenever the fields are unfolded. */
async function listScripts(): Promise<void> {
  const result = await client.scripts();
  scripts.value = result.ok ? result.scripts : undefined;
}

const service = computed((): Field[] => {
  const names = new Map(
    lift.floors.map(({ floor, name }) => [floor, name ? `${floor} ${name}` : `${floor}`]),
  );
  const floors = [...names].map(([value, label]) => ({ value, label }));
  const floor = { kind: 'choice', choices: floors } as const;
  const choices = scripts.value?.map((name) => ({ value: name, label: name }));
  return [
    { path: ['initialFloor'], label: LABELS.initialFloor, ...floor, usual: 'lowest' },
    {
      path: ['recallFloor'],
      label: LABELS.recallFloor,
      ...floor,
      usual: 'start floor',
      hint: 'Where a fire alarm sends the cabin',
    },
    { path: ['bucket'], label: 'Bucket', kind: 'number', usual: 0, hint: 'The instance of the world' },
    {
      path: ['park', 'floor'],
      label: 'Park at',
      ...floor,
      usual: 'nowhere',
      wide: true,
      hint: 'Where an idle car of a bank waits',
    },
    {
      path: ['park', 'afterMs'],
      label: LABELS.afterMs,
      kind: 'number',
      unit: 'ms',
      usual: DEFAULT_PARK_AFTER_MS,
      disabled: !lift.park,
    },
    {
      path: ['script'],
      label: 'Script',
      usual: 'none',
      wide: true,
      ...(choices ? { kind: 'choice', choices } : { kind: 'text' }),
    },
    {
      path: ['engineEntity'],
      label: LABELS.engineEntity,
      kind: 'text',
      usual: 'none',
      hint: 'The game’s own object for this lift, in hex',
    },
  ];
});

const isFaulty = (fields: readonly Field[]): boolean => problems.some((problem) => fieldOf(fields, problem));

/** With no floor to park at, the delay goes too. */
const editService = (next: DraftLift): void =>
  emit('edit', next.park?.floor === undefined ? { ...next, park: undefined } : next);

void listScripts();
</script>

<template>
  <FoldedBlock title="Cabin" :faulty="isFaulty(CABIN)">
    <div class="fields">
      <FieldGroup :entry="lift" :fields="CABIN" :problems @edit="emit('edit', $event)" />
    </div>
  </FoldedBlock>
  <FoldedBlock title="Service" :faulty="isFaulty(service)" @toggle="listScripts">
    <div class="fields"><FieldGroup :entry="lift" :fields="service" :problems @edit="editService" /></div>
  </FoldedBlock>
</template>
