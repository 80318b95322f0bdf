<script setup lang="ts">
import type { Floor } from '../../../../machines/lift/shaft';
import { isSubject, type Subject } from '../../subject';
import { shorten } from './levelMarks';
import type { Lane, Point } from './lanes';

defineProps<{
  lane: Lane;
  subject: Subject;
  lit: readonly number[];
  boxesOut: readonly string[];
  readonly: boolean;
}>();
defineEmits<{ select: [subject: Subject]; call: [floor: Floor]; toggle: [compartment: string] }>();

const centredOn = ({ x, y }: Point): Record<string, string> => ({ left: `${x}px`, top: `${y}px` });
</script>

<template>
  <div>
    <template v-if="lane.kind !== 'vehicle'">
      <button
        class="placed tag"
        :style="centredOn(lane.tag)"
        :aria-label="`Show lift ${lane.id}`"
        :aria-current="isSubject(subject, 'lift', lane.id)"
        @click="$emit('select', { kind: 'lift', id: lane.id })"
      >
        {{ shorten(lane.id) }}
      </button>
      <button
        v-for="{ floor, button } in lane.landings.toReversed()"
        :key="floor.floor"
        class="placed lamp call"
        :style="centredOn(button)"
        :title="`Call ${lane.id} to ${floor.name}`"
        :aria-label="`Call ${lane.id} to ${floor.name}`"
        :aria-pressed="lit.includes(floor.floor)"
        :inert="readonly"
        @click="$emit('call', floor)"
      />
    </template>
    <div v-for="{ id, tag } in lane.boxes" :key="id" class="placed box" :style="centredOn(tag)">
      <button
        class="tag"
        :aria-label="`Show box ${id}`"
        :aria-current="isSubject(subject, 'compartment', id)"
        @click="$emit('select', { kind: 'compartment', id })"
      >
        {{ shorten(id) }}
      </button>
      <button
        class="lamp toggle"
        :title="`Toggle ${id}`"
        :aria-label="`Toggle ${id}`"
        :aria-pressed="boxesOut.includes(id)"
        :inert="readonly"
        @click="$emit('toggle', id)"
      >
        <svg viewBox="0 0 22 22" aria-hidden="true"><path d="m8 9 3-3 3 3M8 13l3 3 3-3" /></svg>
      </button>
    </div>
  </div>
</template>

<style scoped>
.placed {
  position: absolute;
  translate: -50% -50%;
}

.tag {
  min-width: 26px;
  height: 24px;
  padding: 0 8px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--surface-raised);
  font-size: 11.5px;
  font-weight: 600;
  white-space: nowrap;
}

.tag:hover {
  border-color: var(--accent);
}

.tag[aria-current='true'] {
  border-color: var(--text);
  background: var(--text);
  color: var(--surface);
}

.call {
  width: 16px;
  height: 16px;
}

/* The lamp is small, but the area that takes a press is a full 24 pixels. */
.call::before {
  content: '';
  position: absolute;
  inset: -5px;
}

.call::after {
  content: '';
  position: absolute;
  inset: 5px;
  border-radius: 50%;
  background: var(--line-strong);
}

.call[aria-pressed='true']::after {
  background: var(--cabin-light);
}

/* The button is a thumb wide there already. */
@media (pointer: coarse) {
  .call::before {
    inset: 0;
  }

  .call::after {
    inset: 15px;
  }
}

.box {
  display: flex;
  gap: 3px;
}

.toggle {
  width: 24px;
  height: 24px;
}

svg {
  display: block;
  fill: none;
  stroke: currentColor;
  stroke-linecap: round;
  stroke-linejoin: round;
  stroke-width: 1.4;
}
</style>
