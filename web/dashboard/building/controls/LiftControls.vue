<script setup lang="ts">
import { shallowRef, watch } from 'vue';
import type { Client } from '../../../client/api';
import type { ClientLift } from '../../../client/clientLift';
import { provideReceipt, type Restrictions } from '../../shell/commands';
import '../details/fields.css';
import AccessControls from './AccessControls.vue';
import AlarmControls from './AlarmControls.vue';
import DoorControls from './DoorControls.vue';
import ScriptControls from './ScriptControls.vue';
import ServiceControls from './ServiceControls.vue';
import TripControls from './TripControls.vue';

const { lift } = defineProps<{ client: Client; lift: ClientLift; restrictions: Restrictions }>();

const GROUPS = ['Trips', 'Doors', 'Access', 'Service', 'Script', 'Fire alarm'] as const;
const shown = shallowRef<(typeof GROUPS)[number]>('Trips');
const receipt = provideReceipt();
watch(
  () => lift.id,
  () => (receipt.value = ''),
);
</script>

<template>
  <div class="controls">
    <div class="heading">
      <h2 class="caption truncate">Operate {{ lift.id }}</h2>
      <p class="entry-hint truncate" aria-live="polite" :title="receipt" data-reading="Receipt">
        {{ receipt }}
      </p>
    </div>
    <p v-if="restrictions.operate" class="entry-hint">{{ restrictions.operate }}</p>
    <div class="groups" role="group" aria-label="Kind of control">
      <button v-for="group in GROUPS" :key="group" :aria-pressed="group === shown" @click="shown = group">
        {{ group }}
      </button>
    </div>
    <div class="group" :class="{ banked: lift.bank !== null }" role="group" :aria-label="`${shown} controls`">
      <KeepAlive>
        <TripControls v-if="shown === 'Trips'" :lift :restrictions />
        <DoorControls v-else-if="shown === 'Doors'" :lift :restrictions />
        <AccessControls v-else-if="shown === 'Access'" :client :lift :barred="restrictions.operate" />
        <ServiceControls v-else-if="shown === 'Service'" :lift :barred="restrictions.operate" />
        <ScriptControls v-else-if="shown === 'Script'" :client :lift :barred="restrictions.operate" />
        <AlarmControls v-else :client :lift :barred="restrictions.operate" />
      </KeepAlive>
    </div>
    <datalist id="floor-names" v-memo="[lift.floors]">
      <option v-for="{ floor, name } in lift.floors" :key="floor" :value="name" :label="`Floor ${floor}`" />
    </datalist>
  </div>
</template>

<style scoped>
.controls,
.group {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 7px;
}

.controls {
  flex: 0 1 420px;
  min-width: 0;
}

.heading {
  display: grid;
  grid-template-columns: fit-content(40%) minmax(0, 1fr);
  align-items: center;
  gap: 12px;
  height: 18px;
}

.heading p {
  text-align: right;
}

.groups {
  display: flex;
  flex-wrap: wrap;
  gap: 0 18px;
  border-bottom: 1px solid var(--line);
}

.groups button {
  height: 26px;
  padding: 0;
  border: 0;
  background: none;
  color: var(--text-muted);
  font-size: 13px;
  font-weight: 550;
}

.groups [aria-pressed='true'] {
  box-shadow: 0 2px var(--accent);
  color: var(--text);
}

/* As tall as the tallest group, so that the drawing above keeps its size. */
.group {
  min-height: 112px;
  padding-top: 2px;
}

.banked {
  min-height: 151px;
}

.group :deep(.lead) {
  width: 54px;
  color: var(--text-muted);
}

.group :deep(.entry-row input) {
  width: 96px;
}
</style>
