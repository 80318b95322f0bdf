<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import type { InspectedActor } from '../../../../machines/workbench/inspection/feed';
import { entryAt, type ActorNode } from '../tracks';
import { matcher, stateName } from '../wording';
import WindowedList from './WindowedList.vue';

const { nodes, serial, selected, unwatched } = defineProps<{
  nodes: readonly ActorNode[];
  serial: number;
  selected: string | undefined;
  unwatched: readonly Pick<InspectedActor, 'id' | 'name'>[];
}>();
defineEmits<{ select: [id: string] }>();

const filter = shallowRef('');

const rows = computed(() => {
  const matches = matcher(filter.value);
  const all = nodes.map(({ id, name, lineage, track }) => {
    const entry = entryAt(track, serial);
    const status = entry?.step.status ?? 'absent';
    const state = entry ? (status === 'active' ? stateName(entry) : status) : 'not yet seen';
    return { id, name, lineage, status, state };
  });
  const others = unwatched.map((one) => ({
    ...one,
    lineage: [one.id],
    status: 'absent',
    state: 'not watched',
  }));
  const listed = [...all, ...others.filter(({ id }) => !all.some((row) => row.id === id))];
  // A match keeps its ancestors, so that it is still clear whose child it is.
  const found = listed.filter(({ name, state }) => matches(`${name} ${state}`.toLowerCase()));
  const kept = new Set(found.flatMap(({ lineage }) => lineage));
  return listed.filter(({ id }) => kept.has(id));
});
</script>

<template>
  <section class="pane" aria-label="Actors">
    <header>
      <h2 class="caption">Actors</h2>
      <input v-model="filter" class="filter" type="search" placeholder="Filter" aria-label="Filter actors" />
    </header>
    <p v-if="rows.length === 0" class="hint">No actor matches.</p>
    <WindowedList
      v-slot="{ item }"
      :items="rows"
      :row-px="28"
      :key-of="({ id }) => id"
      :current="rows.findIndex(({ id }) => id === selected)"
    >
      <button
        class="row"
        :style="{ paddingLeft: `${Math.min(item.lineage.length, 8) * 14}px` }"
        :data-actor="item.name"
        :data-status="item.status"
        :aria-current="item.id === selected"
        :title="`${item.name}: ${item.state}`"
        @click="$emit('select', item.id)"
      >
        <i />
        <b class="truncate">{{ item.name }}</b>
        <span class="truncate muted">{{ item.state }}</span>
      </button>
    </WindowedList>
  </section>
</template>

<style scoped>
.row {
  display: flex;
  align-items: center;
  gap: 8px;
}

b {
  font-weight: 500;
}

span {
  flex: 1 1 30%;
  text-align: right;
}

i {
  flex: none;
  width: 7px;
  height: 7px;
  border: 1px solid var(--line-strong);
  border-radius: 50%;
}

[data-status='active'] i {
  border: 0;
  background: var(--ok);
}

[data-status='error'] i {
  border: 0;
  background: var(--danger);
}

.row:not([data-status='active']) b {
  color: var(--text-muted);
}
</style>
