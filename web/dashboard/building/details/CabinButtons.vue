<script setup lang="ts">
import { computed, shallowRef, useTemplateRef } from 'vue';
import type { Floor } from '../../../../machines/lift/shaft';
import { clamp } from '../../../../machines/math';
import type { ClientLift } from '../../../client/clientLift';

const { lift } = defineProps<{ lift: ClientLift; barred: string | undefined }>();
defineEmits<{ press: [floor: Floor] }>();

/** With more floors than this the buttons are a compact grid, which is one tab stop. */
const ROOMY_FLOORS = 16;

const group = useTemplateRef<HTMLElement>('group');
const isCompact = computed(() => lift.floors.length > ROOMY_FLOORS);
const isNumbered = ({ floor, name }: Floor): boolean => name === String(floor);
const here = computed(() => (lift.phase === 'idle' ? lift.activeFloor : undefined));
const focused = shallowRef(0);
const tabStop = computed(() => Math.min(focused.value, lift.floors.length - 1));

function moveFocus(event: KeyboardEvent): void {
  const buttons = [...(group.value?.querySelectorAll('button') ?? [])];
  const columns = buttons.filter(({ offsetTop }) => offsetTop === buttons[0]?.offsetTop).length;
  const steps: Partial<Record<string, number>> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
    Home: -Infinity,
    End: Infinity,
  };
  const step = steps[event.key];
  if (step === undefined || event.altKey) return;
  event.preventDefault();
  buttons[clamp(tabStop.value + step, 0, buttons.length - 1)]?.focus();
}
</script>

<template>
  <div
    ref="group"
    v-memo="[lift.id, lift.floors, lift.requested.join(), lift.lockedFloors.join(), here, tabStop, barred]"
    class="buttons"
    :class="{ compact: isCompact, named: !lift.floors.every(isNumbered) }"
    :role="isCompact ? 'toolbar' : 'group'"
    aria-label="Cabin buttons"
    @keydown="moveFocus"
  >
    <button
      v-for="(floor, index) in lift.floors"
      :key="floor.floor"
      class="lamp truncate"
      :class="{ here: floor.floor === here, locked: lift.lockedFloors.includes(floor.floor) }"
      :tabindex="isCompact && index !== tabStop ? -1 : 0"
      :title="barred ?? floor.name"
      :aria-label="`Send ${lift.id} to ${floor.name}`"
      :aria-pressed="lift.requested.includes(floor.floor)"
      @focus="focused = index"
      @click="$emit('press', floor)"
    >
      <small v-if="!isNumbered(floor)">{{ floor.floor }}</small> {{ floor.name }}
    </button>
  </div>
</template>

<style scoped>
.buttons {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
  max-height: 128px;
  /* Room for the lamps' glow inside the scrolling box. */
  margin: -12px;
  padding: 12px;
  overflow-y: auto;
  scrollbar-width: thin;
}

.lamp {
  min-width: 34px;
  max-width: 160px;
  height: 34px;
  padding: 0 8px;
  font-size: 12.5px;
  font-weight: 550;
}

.compact {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(34px, 1fr));
  gap: 4px;
  max-height: 104px;
  margin-top: -4px;
  padding-top: 4px;
}

.compact.named {
  grid-template-columns: repeat(auto-fill, minmax(52px, 1fr));
}

small {
  font-size: 10px;
  font-weight: 400;
}

.compact .lamp {
  height: 25px;
  padding: 0 2px;
  border-radius: 7px;
  font-size: 11.5px;
}

.locked {
  border: 2px dashed var(--warn);
}

.here {
  border-color: var(--text);
  box-shadow: inset 0 0 0 1px var(--text);
}
</style>
