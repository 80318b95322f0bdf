<script setup lang="ts">
import { computed, useId } from 'vue';
import { SIDES, type Side } from '../../../../machines/lift/shaft';
import type { DraftFloor } from '../draft/draft';
import NumberInput from '../NumberInput.vue';
import { vTyped } from '../typed';

/** Its events carry `index`, so that the list's handlers stay the same and other rows are not drawn again. */
const { floor, index, isSelected, problem } = defineProps<{
  floor: DraftFloor;
  index: number;
  isSelected: boolean;
  isOnly: boolean;
  problem: string | undefined;
}>();
const emit = defineEmits<{
  select: [index: number];
  edit: [index: number, change: Partial<DraftFloor>];
  remove: [index: number];
}>();

const SIDE_MARKS: Record<Side, string> = { front: 'F', left: 'L', right: 'R', rear: 'B' };

const id = useId();
const sides = computed(() => floor.sides ?? ['front']);
const edit = (change: Partial<DraftFloor>): void => emit('edit', index, change);
const cell = (what: string): Record<string, unknown> => ({
  'aria-label': `${what} floor ${floor.floor}`,
  'aria-describedby': problem ? id : undefined,
  tabindex: isSelected ? 0 : -1,
});

function toggle(side: Side): void {
  const next = SIDES.filter((one) => sides.value.includes(one) !== (one === side));
  if (next.length > 0) edit({ sides: next });
}

const rename = (event: Event): void =>
  edit({ name: (event.target as HTMLInputElement).value.trim() || undefined });
</script>

<template>
  <li class="floor-row" :class="{ selected: isSelected, faulty: problem }" @focusin="emit('select', index)">
    <NumberInput
      v-bind="cell('Number of')"
      data-field="floors.floor"
      :value="floor.floor"
      @set="edit({ floor: $event })"
    />
    <input
      v-typed="floor.name"
      v-bind="cell('Name of')"
      data-field="floors.name"
      class="entry"
      maxlength="256"
      :placeholder="String(floor.floor)"
      @change="rename"
    />
    <NumberInput
      v-bind="cell('Height of')"
      data-field="floors.height"
      :value="floor.height"
      @set="edit({ height: $event })"
    />
    <NumberInput
      v-bind="cell('Alignment of')"
      data-field="floors.align"
      optional
      step="0.01"
      placeholder="0"
      :value="floor.align"
      @set="edit({ align: $event })"
      @clear="edit({ align: undefined })"
    />
    <span class="sides" data-field="floors.sides">
      <button
        v-for="side in SIDES"
        :key="side"
        v-bind="cell(`Door at the ${side} of`)"
        :aria-pressed="sides.includes(side)"
        :title="sides.join() === side ? `${side}: a floor keeps at least one door` : side"
        @click="toggle(side)"
      >
        {{ SIDE_MARKS[side] }}
      </button>
    </span>
    <button v-bind="cell('Delete')" class="remove" :disabled="isOnly" @click="emit('remove', index)">
      ×
    </button>
    <p v-if="problem" :id class="fault" role="alert">{{ problem }}</p>
  </li>
</template>

<style scoped>
li {
  border-radius: 8px;
  content-visibility: auto;
  contain-intrinsic-size: auto 30px;
}

li.selected {
  background: var(--accent-soft);
}

li.faulty {
  box-shadow: inset 0 0 0 1px var(--danger);
}

li:not(.selected, :hover) .entry {
  border-color: transparent;
  background: none;
}

.sides {
  display: flex;
}

button {
  width: 24px;
  height: 26px;
  padding: 0;
  border: 0;
  border-radius: 6px;
  background: none;
  color: var(--text-muted);
  font-size: 11px;
}

button:hover {
  box-shadow: inset 0 0 0 1px var(--line-strong);
}

button[aria-pressed='true'] {
  border: 2px solid transparent;
  background: var(--ink) padding-box;
  color: var(--surface);
  font-weight: 700;
}

.remove {
  font-size: 16px;
}

.remove:disabled {
  visibility: hidden;
}
</style>
