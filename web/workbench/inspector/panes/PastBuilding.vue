<script setup lang="ts">
import { computed } from 'vue';
import type { Entry } from '../../../../machines/workbench/inspection/history';
import { compartmentSnapshot } from '../../../../machines/protocol/compartment';
import { liftSnapshot } from '../../../../machines/protocol/lift';
import BuildingElevation from '../../../dashboard/building/elevation/BuildingElevation.vue';
import { isSubject, type Subject } from '../../../dashboard/subject';
import type { Frame } from '../../../vue/useFrame';

/** `entries` holds each lift's and box's last step by `time`. */
const { entries, time, selected } = defineProps<{
  entries: readonly Entry[];
  time: number;
  selected: string | undefined;
}>();
const emit = defineEmits<{ select: [id: string] }>();

const frame = computed<Frame>(() => ({
  at: time,
  lifts: entries.flatMap(({ actor: { entity }, step: { record } }) => {
    if (entity?.kind !== 'lift' || !record || !('leg' in record)) return [];
    const lift = liftSnapshot(entity.info, record, time);
    const shown = { shownHeight: lift.height, shownSpeed: lift.speed, shownPosition: lift.cabinPosition };
    return { ...lift, ...shown, streamed: true, applied: false };
  }),
  compartments: entries.flatMap(({ actor: { entity }, step: { record } }) =>
    entity?.kind === 'compartment' && record && !('leg' in record)
      ? compartmentSnapshot(entity.info, record, time)
      : [],
  ),
}));

const subject = computed<Subject>(() => {
  const entity = entries.find(({ actor }) => actor.id === selected)?.actor.entity;
  return { kind: entity?.kind ?? 'lift', id: entity?.info.id ?? '' };
});

function select(wanted: Subject): void {
  const found = entries.find(
    ({ actor: { entity } }) => entity && isSubject(wanted, entity.kind, entity.info.id),
  );
  if (found) emit('select', found.actor.id);
}
</script>

<template>
  <div class="pane">
    <header><h2 class="caption">Building</h2></header>
    <BuildingElevation
      v-if="entries.length > 0"
      class="elevation"
      :frame
      :subject
      readonly
      @select="select"
    />
  </div>
</template>

<style scoped>
.elevation {
  flex: 1 1 0;
  background: var(--surface);
  zoom: 0.7;
}

@media (pointer: coarse) {
  .elevation {
    zoom: 1;
  }
}
</style>
