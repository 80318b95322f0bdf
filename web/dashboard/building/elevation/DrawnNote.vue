<script setup lang="ts">
import { computed } from 'vue';
import '../details/fields.css';
import { bucketsOf, type Roster } from '../../lifts/useRoster';
import type { Subject } from '../../subject';
import type { Neighbourhood } from './neighbourhood';

/** `missing` is an id in the address that the server does not have. */
const { roster, drawn } = defineProps<{
  roster: Roster;
  drawn: Neighbourhood;
  missing: string | undefined;
}>();
const emit = defineEmits<{ select: [subject: Subject] }>();

const buckets = computed(() => bucketsOf([...roster.lifts, ...roster.compartments]));
const count = computed(() => drawn.lifts.length + drawn.compartments.length);
const bucket = computed({
  get: () => drawn.bucket,
  set(wanted) {
    const lift = roster.lifts.find((entry) => entry.bucket === wanted);
    const first = lift ?? roster.compartments.find((entry) => entry.bucket === wanted);
    if (first) emit('select', { kind: lift ? 'lift' : 'compartment', id: first.id });
  },
});
</script>

<template>
  <div v-if="missing !== undefined || buckets.length > 1 || count < drawn.total" class="note">
    <label v-if="buckets.length > 1">
      Bucket
      <select v-model="bucket" class="entry">
        <option v-for="value in buckets" :key="value" :value>{{ value }}</option>
      </select>
    </label>
    <p v-if="missing !== undefined" class="missing">“{{ missing }}” is not on this server.</p>
    <p v-if="count < drawn.total">
      Showing {{ count }} neighbours of the {{ drawn.total.toLocaleString('en') }} in this bucket.
    </p>
    <a href="#/lifts">All lifts</a>
  </div>
</template>

<style scoped>
.note {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 4px 14px;
  padding: 7px 20px;
  border-bottom: 1px solid var(--line);
  color: var(--text-muted);
  font-size: 12.5px;
}

select {
  margin-left: 4px;
}

.missing {
  color: var(--warn);
  overflow-wrap: anywhere;
}

a {
  margin-left: auto;
  color: var(--accent);
}
</style>
