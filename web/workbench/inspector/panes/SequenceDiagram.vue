<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import { clamp } from '../../../../machines/math';
import type { Entry } from '../../../../machines/workbench/inspection/history';
import { indexUpTo, senderOf, type ActorNode } from '../tracks';
import { accountOf, stateName } from '../wording';
import WindowedList from './WindowedList.vue';

const { entries, nodes, serial } = defineProps<{
  entries: readonly Entry[];
  nodes: readonly ActorNode[];
  serial: number;
}>();
defineEmits<{ show: [entry: Entry] }>();

const MIN_LANE_PX = 76;

/** Lane 0 is the world outside. A child that is started again and again keeps one lifeline. */
const lanes = computed(() => {
  const involved = new Set(entries.flatMap(({ step }) => [step.actor, step.sender]));
  const names = ['outside'];
  const byPlace = new Map<string, number>();
  const byActor = new Map<string | null, number>();
  for (const { id, name, lineage } of nodes.filter((node) => involved.has(node.id))) {
    const [, parent] = lineage;
    const place = JSON.stringify(parent === undefined ? id : [byActor.get(parent) ?? parent, name]);
    const lane = byPlace.get(place) ?? names.push(name) - 1;
    byPlace.set(place, lane);
    byActor.set(id, lane);
  }
  return { names, byActor };
});

const current = computed(() => indexUpTo(entries, 'serial', serial));
const across = (laneCount: number): string => `${(laneCount / lanes.value.names.length) * 100}%`;
const laneOf = (id: string | null): number => lanes.value.byActor.get(id) ?? 0;

/** The lanes of the current step's sender and receiver. */
const speaking = computed(() => {
  const entry = entries[current.value];
  return entry ? [laneOf(senderOf(entry)), laneOf(entry.step.actor)] : [];
});

// Where the lifelines do not all fit, the view follows the receiver.
const heads = useTemplateRef<HTMLElement>('heads');
watch(
  [() => speaking.value[1], heads],
  ([lane = 0]) => {
    const [head, viewport] = [heads.value?.children[lane], heads.value?.parentElement];
    if (!(head instanceof HTMLElement) || !viewport) return;
    const { offsetLeft, offsetWidth } = head;
    viewport.scrollLeft = clamp(
      viewport.scrollLeft,
      offsetLeft + offsetWidth - viewport.clientWidth,
      offsetLeft,
    );
  },
  { flush: 'post' },
);

/** A long name wraps between its words. */
const wordsOf = (name: string): string[] => name.split(/(?<=[a-z])(?=[A-Z])|(?<=[._:])/);

function arrowOf(entry: Entry): { class: string; style: Record<string, string> } {
  const [from, to] = [laneOf(senderOf(entry)), laneOf(entry.step.actor)];
  if (from === to) return { class: 'own', style: { left: across(to), width: across(1) } };
  return {
    class: from < to ? 'right' : 'left',
    style: { left: across(Math.min(from, to) + 0.5), width: across(Math.abs(to - from)) },
  };
}
</script>

<template>
  <WindowedList
    :items="entries"
    :row-px="44"
    :head-px="36"
    :key-of="(entry) => entry.serial"
    :current
    :style="{
      '--rows-width': `${lanes.names.length * MIN_LANE_PX}px`,
      '--lane': across(1),
      '--lane-px': `${MIN_LANE_PX}px`,
    }"
  >
    <template #head>
      <div ref="heads" class="heads">
        <b
          v-for="(name, lane) in lanes.names"
          :key="lane"
          :class="{ speaking: speaking.includes(lane) }"
          :title="name"
          data-lifeline
          ><template v-for="(word, index) in wordsOf(name)" :key="index">{{ word }}<wbr /></template
        ></b>
      </div>
    </template>
    <template #default="{ item, index }">
      <div class="lifelines">
        <button
          class="row"
          :class="{ future: item.serial > serial }"
          :aria-current="index === current"
          :title="`${accountOf(item).title}: ${accountOf(item).outcome}`"
          @click="$emit('show', item)"
        >
          <span class="message" v-bind="arrowOf(item)" :data-outcome="accountOf(item).kind">
            <span class="truncate">{{ accountOf(item).title }}</span>
          </span>
          <span class="result" :style="{ left: across(laneOf(item.actor.id)) }">
            <span class="truncate">{{
              ['taken', 'note'].includes(accountOf(item).kind) ? stateName(item) : accountOf(item).kind
            }}</span>
          </span>
        </button>
      </div>
    </template>
  </WindowedList>
</template>

<style scoped>
.heads {
  position: sticky;
  z-index: 1;
  top: 0;
  display: flex;
  min-width: var(--rows-width);
  height: 36px;
  align-items: center;
  border-bottom: 1px solid var(--line);
  background: var(--surface-raised);
  font-size: 11.5px;
  line-height: 15px;
  text-align: center;
}

.heads b {
  width: var(--lane);
  max-height: 30px;
  padding: 0 3px;
  overflow: hidden;
  font-weight: 600;
  overflow-wrap: anywhere;
}

.speaking {
  color: var(--accent);
}

.lifelines {
  position: relative;
  height: 100%;
  background: linear-gradient(to right, transparent 50%, var(--line) 0 calc(50% + 1px), transparent 0) 0 /
    var(--lane);
  font-size: 11px;
}

.message,
.result {
  position: absolute;
  display: flex;
  justify-content: center;
}

.message {
  top: 3px;
  height: 18px;
  font-weight: 500;
}

/* A row has one label, so it may run past a short arrow. */
.message > span {
  flex: none;
  max-width: max(100%, 2 * var(--lane-px));
}

.own > span {
  background: var(--surface-raised);
}

.left,
.right {
  padding: 0 6px;
  border-bottom: 1px solid;
}

.left::after,
.right::after {
  position: absolute;
  bottom: -4px;
  width: 7px;
  height: 7px;
  background: currentColor;
  content: '';
}

.right::after {
  right: 0;
  clip-path: polygon(0 0, 100% 50%, 0 100%);
}

.left::after {
  left: 0;
  clip-path: polygon(100% 0, 0 50%, 100% 100%);
}

.result {
  top: 25px;
  width: var(--lane);
}

.result > span {
  padding: 0 6px;
  border-radius: 8px;
  background: var(--well);
  color: var(--text-muted);
}
</style>
