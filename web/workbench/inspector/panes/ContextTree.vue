<script setup lang="ts">
import { computed, reactive, shallowRef } from 'vue';
import type { Json } from '../../../../machines/workbench/inspection/feed';
import type { Entry } from '../../../../machines/workbench/inspection/history';
import { contextRows } from './contextRows';

/** `before` is the same actor's previous step. */
const { entry, before } = defineProps<{ entry: Entry | undefined; before: Entry | undefined }>();

const SHOWN = ['Context', 'Changes', 'Event'] as const;
const shown = shallowRef<(typeof SHOWN)[number]>('Context');
const chosen = reactive(new Map<string, boolean>());

const named = (value: Json): Json => (typeof value === 'object' && value !== null ? value : { value });

const rows = computed(() => {
  if (!entry) return [];
  const { context, event, emitted } = entry.step;
  if (shown.value === 'Event') {
    const fields = { ...event, ...(emitted.length > 0 && { '(emitted)': emitted }) };
    return contextRows(fields, fields, chosen);
  }
  const all = contextRows(named(context), named((before ?? entry).step.context), chosen);
  return shown.value === 'Changes' ? all.filter(({ change }) => change) : all;
});
</script>

<template>
  <section class="pane" aria-label="Context">
    <header>
      <div class="group">
        <button
          v-for="name in SHOWN"
          :key="name"
          class="tool"
          :aria-pressed="name === shown"
          @click="shown = name"
        >
          {{ name }}
        </button>
      </div>
    </header>
    <p v-if="rows.length === 0" class="hint">
      {{ shown === 'Changes' ? 'This step changed nothing.' : 'Empty.' }}
    </p>
    <div class="tree" tabindex="0">
      <component
        :is="row.open === undefined ? 'div' : 'button'"
        v-for="row in rows"
        :key="row.path"
        class="field"
        :style="{ paddingLeft: `${24 + row.depth * 14}px` }"
        :data-key="row.key"
        :data-change="row.change"
        :aria-expanded="row.open"
        :title="row.was === undefined ? row.text : `${row.text}\nwas ${row.was}`"
        @click="row.open !== undefined && chosen.set(row.path, !row.open)"
      >
        <span class="key truncate">{{ row.key }}</span>
        <span class="value truncate">{{ row.text }}</span>
        <del v-if="row.was !== undefined" class="truncate muted">{{ row.was }}</del>
      </component>
    </div>
  </section>
</template>

<style scoped>
.tree {
  flex: 1 1 0;
  overflow: auto;
  outline-offset: -2px;
  font: 11.5px/21px var(--font-mono);
  scrollbar-width: thin;
}

.field {
  position: relative;
  display: flex;
  gap: 8px;
  width: 100%;
  padding: 0 12px;
  border: 0;
  outline-offset: -2px;
  background: none;
}

[aria-expanded]::before {
  position: absolute;
  margin: 7px 0 0 -12px;
  border: solid transparent;
  border-width: 4px 0 4px 6px;
  border-left-color: var(--line-strong);
  content: '';
}

[aria-expanded='true']::before {
  rotate: 90deg;
}

.key {
  flex: none;
  max-width: 50%;
  color: var(--text-muted);
}

del {
  flex: 1 1 40px;
  min-width: 32px;
}

[data-change] {
  background: color-mix(in srgb, var(--lamp) 11%, transparent);
  box-shadow: inset 2px 0 var(--accent);
}

[data-change] .value {
  color: var(--accent);
}

[data-change='added'] .value {
  color: var(--ok);
}

[data-change='removed'] span {
  color: var(--danger);
  text-decoration: line-through;
}
</style>
