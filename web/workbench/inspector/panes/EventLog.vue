<script setup lang="ts">
import type { Entry } from '../../../../machines/workbench/inspection/history';
import { indexUpTo } from '../tracks';
import { accountOf, clockTime } from '../wording';
import WindowedList from './WindowedList.vue';

defineProps<{ entries: readonly Entry[]; serial: number }>();
defineEmits<{ show: [entry: Entry] }>();
</script>

<template>
  <WindowedList
    v-slot="{ item }"
    :items="entries"
    :row-px="42"
    :key-of="(entry) => entry.serial"
    :current="indexUpTo(entries, 'serial', serial)"
  >
    <button
      class="row"
      :class="{ future: item.serial > serial }"
      :aria-current="item === entries[indexUpTo(entries, 'serial', serial)]"
      @click="$emit('show', item)"
    >
      <span class="truncate">
        <b>{{ accountOf(item).title }}</b> <code class="muted">{{ accountOf(item).payload }}</code>
      </span>
      <span class="truncate aside">{{ item.actor.name }}</span>
      <span class="truncate" :data-outcome="accountOf(item).kind" :title="accountOf(item).outcome">
        {{ accountOf(item).outcome }}
      </span>
      <code class="aside muted">{{ clockTime(item.step.at) }}</code>
    </button>
  </WindowedList>
</template>

<style scoped>
.row {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 82px;
  align-content: center;
  align-items: baseline;
  gap: 0 8px;
  line-height: 1.35;
}

b {
  margin-right: 4px;
  font-weight: 600;
}

code {
  font: 11px var(--font-mono);
}

.aside {
  text-align: right;
}
</style>
