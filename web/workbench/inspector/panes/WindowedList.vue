<script setup lang="ts" generic="Item">
import { computed, shallowRef, useTemplateRef, watch } from 'vue';
import { clamp } from '../../../../machines/math';
import { THUMB_PX } from '../../../dashboard/styles/thumb';
import { useSize } from '../../../vue/useSize';

/** Draws only the rows in view, and keeps row `current` among them. */
const {
  items,
  rowPx: wantedRowPx,
  keyOf,
  current = -1,
  headPx = 0,
} = defineProps<{
  items: readonly Item[];
  rowPx: number;
  keyOf: (item: Item) => string | number;
  current?: number;
  headPx?: number;
}>();

const SPARE_ROWS = 4;
const rowPx = computed(() => Math.max(wantedRowPx, THUMB_PX));

const viewport = useTemplateRef<HTMLElement>('viewport');
const size = useSize(viewport);
const top = shallowRef(0);
const roomPx = computed(() => (size.value?.height ?? 0) - headPx);
const first = computed(() => Math.max(0, Math.floor(top.value / rowPx.value) - SPARE_ROWS));
const shown = computed(() =>
  items.slice(first.value, first.value + Math.ceil(roomPx.value / rowPx.value) + 2 * SPARE_ROWS),
);

function onScroll(): void {
  top.value = viewport.value?.scrollTop ?? 0;
}

watch(
  [() => current, roomPx],
  () => {
    if (!viewport.value || current < 0 || roomPx.value <= 0) return;
    viewport.value.scrollTop = clamp(
      viewport.value.scrollTop,
      (current + 2) * rowPx.value - roomPx.value,
      (current - 1) * rowPx.value,
    );
    onScroll();
  },
  { flush: 'post' },
);
</script>

<template>
  <div ref="viewport" class="windowed" @scroll.passive="onScroll">
    <slot name="head" />
    <ul :style="{ height: `${items.length * rowPx}px`, paddingTop: `${first * rowPx}px` }">
      <li
        v-for="(item, index) in shown"
        :key="keyOf(item)"
        :style="{ height: `${rowPx}px` }"
        :aria-posinset="first + index + 1"
        :aria-setsize="items.length"
      >
        <slot :item :index="first + index" />
      </li>
    </ul>
  </div>
</template>

<style scoped>
.windowed {
  flex: 1 1 0;
  overflow: auto;
  overflow-anchor: none;
  scrollbar-width: thin;
}

ul {
  min-width: var(--rows-width, 0);
  margin: 0;
  padding: 0;
  list-style: none;
}
</style>
