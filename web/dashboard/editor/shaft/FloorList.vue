<script setup lang="ts">
import { computed, nextTick, useTemplateRef, watch } from 'vue';
import { clamp } from '../../../../machines/math';
import { checkLift, within } from '../draft/check';
import type { DraftFloor, DraftLift } from '../draft/draft';
import { pageSteps } from '../drag';
import DropFloors from './DropFloors.vue';
import { addFloorAbove, changeFloor, deleteFloor, dropFloors, neighbourOf, risingOrder } from './floorEdits';
import FloorRow from './FloorRow.vue';

const { lift } = defineProps<{ lift: DraftLift }>();
const selected = defineModel<number>('selected', { required: true });
const emit = defineEmits<{ edit: [lift: DraftLift] }>();
const list = useTemplateRef<HTMLElement>('list');

const rows = computed(() => {
  const problems = new Map(
    within(checkLift(lift).problems, 'floors').map(({ path, message }) => [path[0], message]),
  );
  return risingOrder(lift.floors)
    .reverse()
    .map((index) => ({ index, floor: lift.floors[index] as DraftFloor, problem: problems.get(index) }));
});

const selectedRow = (): HTMLElement | null | undefined => list.value?.querySelector('.selected');
const controls = (): HTMLElement[] => [
  ...(selectedRow()?.querySelectorAll<HTMLElement>('input, button') ?? []),
];

/** Rows move and go as floors do. The focus stays in its column of the selected row. */
async function keepingFocus(change: () => void): Promise<void> {
  const column = controls().findIndex((control) => control === document.activeElement);
  change();
  await nextTick();
  controls()[column]?.focus();
}

const select = (index: number): void => void (selected.value = index);
const edit = (index: number, change: Partial<DraftFloor>): void =>
  void keepingFocus(() => emit('edit', changeFloor(lift, index, change)));
const remove = (index: number): void => void keepingFocus(() => emit('edit', deleteFloor(lift, index)));

function add(): void {
  const place = lift.floors.length;
  emit('edit', addFloorAbove(lift, selected.value));
  select(place);
}

function onKey(event: KeyboardEvent): void {
  if (pageSteps(event) === 0) return;
  event.preventDefault();
  void keepingFocus(() => select(neighbourOf(lift.floors, selected.value, pageSteps(event))));
}

// Only the list scrolls: on a phone, scrollIntoView would pull the page from under a drag.
watch(
  [selected, list, () => lift.id, () => lift.floors.length],
  () => {
    const [box, row] = [list.value, selectedRow()];
    if (!box || !row) return;
    const lowest = row.offsetTop + row.offsetHeight - box.clientHeight;
    box.scrollTop = clamp(box.scrollTop, lowest, row.offsetTop);
  },
  { flush: 'post' },
);
</script>

<template>
  <section class="block floors" aria-label="Floors">
    <header class="row">
      <h2 class="caption">Floors · {{ lift.floors.length }}</h2>
      <button class="button small" title="Add a floor above the selected one" @click="add">Add floor</button>
    </header>
    <DropFloors @drop="(...layout) => emit('edit', dropFloors(lift, ...layout))" />
    <div class="floor-row heads" aria-hidden="true">
      <span>No.</span><span>Name</span><span>Height</span><span>Align</span><span>Doors</span>
    </div>
    <ul ref="list" @keydown="onKey">
      <FloorRow
        v-for="row in rows"
        :key="row.index"
        v-bind="row"
        :is-selected="row.index === selected"
        :is-only="rows.length === 1"
        @select="select"
        @edit="edit"
        @remove="remove"
      />
    </ul>
  </section>
</template>

<style scoped>
.floors {
  flex: 1 1 0;
  min-height: 360px;
}

.floor-row {
  display: grid;
  grid-template-columns: 44px minmax(0, 1fr) 60px 50px 96px 24px;
  gap: 3px;
  align-items: center;
  padding: 3px 4px;
}

.heads {
  margin: 0 -8px -10px;
  border-bottom: 1px solid var(--line);
  color: var(--text-muted);
  font-size: 12px;
}

.heads span {
  padding-left: 7px;
}

ul {
  position: relative;
  flex: 1 1 0;
  margin: 0 -8px;
  padding: 0;
  overflow: auto;
  list-style: none;
  scrollbar-width: thin;
}

/* Thumb-sized door buttons take a line of their own. */
@media (pointer: coarse) {
  .floor-row {
    grid-template-columns: 44px minmax(0, 1fr) 60px 50px;
  }

  .floor-row :deep(.sides) {
    grid-column: span 3;
  }

  .heads :last-child {
    display: none;
  }
}

@media (max-width: 1100px) {
  .floors,
  ul {
    flex: none;
    min-height: 0;
  }

  ul {
    max-height: 400px;
  }
}
</style>
