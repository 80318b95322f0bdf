<script setup lang="ts">
import { computed } from 'vue';
import type { Entry } from '../../../../machines/workbench/inspection/history';
import { compartmentSnapshot } from '../../../../machines/protocol/compartment';
import { liftSnapshot } from '../../../../machines/protocol/lift';
import type { Floor } from '../../../../machines/lift/shaft';
import BuildingElevation from '../../../dashboard/building/elevation/BuildingElevation.vue';
import { hallOrder } from '../../../dashboard/building/elevation/halls';
import type { GiveCommand } from '../../../dashboard/shell/commands';
import { isSubject, type Subject } from '../../../dashboard/subject';
import type { Frame } from '../../../vue/useFrame';

/** `entries` holds each lift's and box's last step by `time`. */
const { entries, time, selected, give } = defineProps<{
  entries: readonly Entry[];
  time: number;
  selected: string | undefined;
  /** Without it the buttons are only drawn. */
  give: GiveCommand | undefined;
}>();
const emit = defineEmits<{ select: [id: string] }>();

const known = computed(() => entries.filter(({ step }) => step.status === 'active'));
const unrecorded = computed(() => entries.length - known.value.length);

const frame = computed<Frame>(() => ({
  at: time,
  lifts: known.value.flatMap(({ actor: { entity }, step: { record } }) => {
    if (entity?.kind !== 'lift' || !record || !('leg' in record)) return [];
    const lift = liftSnapshot(entity.info, record, time);
    const shown = { shownHeight: lift.height, shownSpeed: lift.speed, shownPosition: lift.cabinPosition };
    return { ...lift, ...shown, streamed: true, applied: false };
  }),
  compartments: known.value.flatMap(({ actor: { entity }, step: { record } }) =>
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

function call(lift: string, { floor, name }: Floor): void {
  select({ kind: 'lift', id: lift });
  void give?.({ do: 'call', lift, floor }, `call ${lift} to ${name}`);
}

function toggle(compartment: string): void {
  select({ kind: 'compartment', id: compartment });
  void give?.({ do: 'toggle', compartment }, `toggle ${compartment}`);
}
</script>

<template>
  <div class="pane">
    <header>
      <h2 class="caption">Building</h2>
      <span v-if="unrecorded > 0" class="muted truncate">{{ unrecorded }} not recorded at this time</span
      ><span v-else-if="give" class="muted truncate">Press a lamp to call its lift</span>
    </header>
    <BuildingElevation
      v-if="known.length > 0"
      class="elevation"
      :frame
      :subject
      :readonly="!give"
      @select="select"
      @call="call"
      @hall="give?.(...hallOrder($event))"
      @toggle="toggle"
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

/* The pane's header says it, in less room. */
.elevation :deep(.legend) {
  display: none;
}
</style>
