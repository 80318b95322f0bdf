<script lang="ts">
import { computed, shallowRef } from 'vue';
import type { Client } from '../../client/api';
import WindowedList from '../../workbench/inspector/panes/WindowedList.vue';
import ActionButton from '../building/details/ActionButton.vue';
import { restrictionsOf } from '../shell/commands';
import '../building/details/fields.css';
import { formatHash } from '../shell/address';
import { isSubject, type Subject } from '../subject';
import AdoptDialog from './AdoptDialog.vue';
import { ANY_STATE, searchLifts, STATE_FILTERS } from './filters';
import LiftRow from './LiftRow.vue';
import { bucketsOf, useRoster } from './useRoster';

// These outlive the view, so that a look at one lift does not lose the search that found it.
const query = shallowRef('');
const bucket = shallowRef<number | null>(null);
const state = shallowRef(ANY_STATE);
</script>

<script setup lang="ts">
const { client } = defineProps<{ client: Client }>();
const subject = defineModel<Subject>('subject');

const roster = useRoster(() => client);
const barred = computed(() => restrictionsOf(client.identity).operate);
const isAdopting = shallowRef(false);

const buckets = computed(() =>
  bucketsOf([...roster.value.lifts, ...(bucket.value === null ? [] : [{ bucket: bucket.value }])]),
);
const found = computed(() => searchLifts(roster.value.lifts, query.value, bucket.value));
const chips = computed(() =>
  STATE_FILTERS.map((filter) => ({ filter, count: found.value.filter(filter.matches).length })).filter(
    ({ filter, count }) => !filter.isRare || count > 0 || filter === state.value,
  ),
);
const ids = computed(() => found.value.filter(state.value.matches).map(({ id }) => id));
const figure = (count: number): string => count.toLocaleString('en');

function clearFilters(): void {
  [query.value, bucket.value, state.value] = ['', null, ANY_STATE];
}

function show(id: string): void {
  location.hash = formatHash({ view: 'building', subject: { kind: 'lift', id } });
}
</script>

<template>
  <section class="overview" aria-label="Lifts">
    <div class="filters">
      <div class="entry-row">
        <h2>Lifts</h2>
        <p class="entry-hint total" data-reading="Shown">
          {{ figure(ids.length) }} of {{ figure(roster.lifts.length) }}
        </p>
        <input
          v-model="query"
          class="entry search"
          type="search"
          aria-label="Search lifts"
          placeholder="Search by id, bank or owner"
        />
        <select v-model="bucket" class="entry" aria-label="Bucket">
          <option :value="null">All buckets</option>
          <option v-for="value in buckets" :key="value" :value>Bucket {{ value }}</option>
        </select>
        <ActionButton class="primary" :barred @press="isAdopting = true">Adopt a lift…</ActionButton>
      </div>
      <div class="entry-row" role="group" aria-label="Filter by state">
        <button
          v-for="{ filter, count } in chips"
          :key="filter.label"
          class="chip"
          :class="{ stuck: filter.isStuck && count > 0 }"
          :aria-pressed="filter === state"
          @click="state = filter"
        >
          {{ filter.label }} <strong>{{ figure(count) }}</strong>
        </button>
        <p v-if="barred" class="entry-hint why">{{ barred }}</p>
      </div>
    </div>
    <div class="columns caption" aria-hidden="true">
      <span>Lift</span><span>State</span><span>Bucket</span><span>Floor</span><span>Place in the shaft</span
      ><span>Speed</span>
    </div>
    <WindowedList
      v-if="ids.length > 0"
      v-slot="{ item }"
      :key="`${query} ${bucket} ${state.label}`"
      :items="ids"
      :row-px="46"
      :key-of="String"
    >
      <LiftRow :id="item" :client :selected="isSubject(subject, 'lift', item)" />
    </WindowedList>
    <p v-else-if="roster.lifts.length > 0" class="none" role="status">
      No lift matches. <button class="button" @click="clearFilters">Clear the filters</button>
    </p>
    <p v-else class="none">The server has no lifts yet.</p>
    <AdoptDialog v-if="isAdopting" :client @close="isAdopting = false" @adopted="show" />
  </section>
</template>

<style scoped>
.overview {
  --columns: minmax(0, 1.2fr) minmax(0, 2fr) 64px minmax(0, 0.7fr) minmax(0, 1.6fr) 72px;
  --gutter: max(24px, 50vw - 720px);

  display: flex;
  flex-direction: column;
  min-height: 420px;
}

.filters {
  display: grid;
  gap: 12px;
  padding: 16px var(--gutter);
  border-bottom: 1px solid var(--line);
  background: var(--surface-raised);
}

h2 {
  font-size: 19px;
  font-weight: 650;
  letter-spacing: -0.015em;
}

.total {
  margin: 0 auto 0 6px;
}

.search {
  flex: 0 1 280px;
}

.why {
  margin-left: auto;
}

.chip {
  height: 30px;
  padding: 0 12px;
  border: 1px solid var(--line-strong);
  border-radius: 999px;
  background: none;
  font-variant-numeric: tabular-nums;
}

.chip strong {
  margin-left: 3px;
  font-weight: 650;
}

.stuck {
  border-color: var(--warn);
  color: var(--warn);
}

.chip[aria-pressed='true'] {
  border-color: var(--text);
  background: var(--text);
  color: var(--surface);
}

.columns {
  display: grid;
  grid-template-columns: var(--columns);
  gap: 16px;
  padding: 10px var(--gutter) 8px;
  border-bottom: 1px solid var(--line);
}

.columns :last-child {
  text-align: right;
}

.none {
  display: grid;
  gap: 12px;
  margin: auto;
  color: var(--text-muted);
  text-align: center;
}

@media (max-width: 760px) {
  .overview {
    --gutter: 14px;
  }

  .search {
    flex-basis: 100%;
    order: 1;
  }

  .columns {
    display: none;
  }
}
</style>
