<script setup lang="ts">
import { computed } from 'vue';
import type { LiftSnapshot } from '../../../../machines/protocol/lift';
import { carAnswering } from './hallCalls';
import type { Hall, HallPress } from './halls';

const { hall, cars } = defineProps<{ hall: Hall; cars: readonly LiftSnapshot[]; readonly: boolean }>();
defineEmits<{ press: [press: HallPress] }>();

const buttons = computed(() =>
  hall.landings.flatMap(({ floor, buttons }) =>
    buttons.map(({ direction, x, y }) => ({
      key: `${floor.floor} ${direction}`,
      press: { bank: hall.bank, bucket: hall.bucket, floor, direction },
      name: `Call ${hall.bank} ${direction} from ${floor.name}`,
      style: { left: `${x}px`, top: `${y}px` },
      car: carAnswering(cars, floor.floor, direction),
    })),
  ),
);
</script>

<template>
  <div>
    <button
      v-for="{ key, press, name, style, car } in buttons"
      :key
      class="lamp"
      :class="press.direction"
      :style
      :title="car ? `Lift ${car.id} will answer` : name"
      :aria-label="name"
      :aria-pressed="car !== undefined"
      :inert="readonly"
      @click="$emit('press', press)"
    >
      <svg viewBox="0 0 18 18" aria-hidden="true"><path d="M9 5l4 6.5H5Z" /></svg>
    </button>
  </div>
</template>

<style scoped>
button {
  position: absolute;
  width: 20px;
  height: 20px;
  translate: -50% -50%;
  border-radius: 6px;
}

button[aria-pressed='false'] {
  color: var(--text-muted);
}

/* The area that takes a press is a full 24 pixels. */
button::before {
  content: '';
  position: absolute;
  inset: -3px;
}

/* The button is a thumb wide there already. */
@media (pointer: coarse) {
  button {
    padding: 8px;
  }

  button::before {
    inset: 0;
  }
}

svg {
  display: block;
  fill: currentColor;
}

.down svg {
  scale: 1 -1;
}
</style>
