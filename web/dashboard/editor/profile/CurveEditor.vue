<script setup lang="ts">
import { computed, nextTick, useTemplateRef } from 'vue';
import type { Curve } from '../../../../machines/lift/profile';
import { useSize } from '../../../vue/useSize';
import { arrowSteps, drag } from '../drag';
import { addPoint, movePoint, widestGap } from './curveEdits';

/** A braking curve is `mirrored`, so that the cabin goes from left to right in both. */
const { curve, mirrored } = defineProps<{
  title: string;
  curve: Curve;
  mirrored?: boolean;
  problem: string;
}>();
const emit = defineEmits<{ edit: [curve: Curve] }>();

const [HEIGHT_PX, PAD_PX] = [132, 12];
const TALL_PX = HEIGHT_PX - 2 * PAD_PX;

const sheet = useTemplateRef<HTMLElement>('sheet');
const adder = useTemplateRef<HTMLElement>('adder');
const size = useSize(sheet);
const widePx = computed(() => (size.value?.width ?? 180) - 2 * PAD_PX);
const sign = computed(() => (mirrored ? -1 : 1));
const flip = (x: number): number => (mirrored ? 1 - x : x);
const toPx = ([x, y]: Curve[number]): string =>
  `${PAD_PX + flip(x) * widePx.value} ${PAD_PX + (1 - y) * TALL_PX}`;
const line = computed(() => `M${toPx([0, 0])} ${curve.map(toPx).join(' ')} ${toPx([1, 1])}`);
const percent = (share: number): number => Math.round(share * 100);

async function focusPoint(index: number): Promise<void> {
  await nextTick();
  (sheet.value?.querySelectorAll<SVGElement>('.grip')[index] ?? adder.value)?.focus();
}

function dragPoint(press: PointerEvent, index: number, [x, y]: Curve[number]): void {
  drag(press, (moved) =>
    emit('edit', movePoint(curve, index, x + (sign.value * moved.x) / widePx.value, y - moved.y / TALL_PX)),
  );
}

function add(x: number, y: number): number | undefined {
  const added = addPoint(curve, x, y);
  if (!added) return undefined;
  emit('edit', added.curve);
  void focusPoint(added.index);
  return added.index;
}

function addAtPointer({ offsetX, offsetY }: MouseEvent): void {
  add(flip((offsetX - PAD_PX) / widePx.value), 1 - (offsetY - PAD_PX) / TALL_PX);
}

function remove(index: number): void {
  emit('edit', curve.toSpliced(index, 1));
  void focusPoint(Math.max(0, index - 1));
}

function onKey(event: KeyboardEvent, index: number, [x, y]: Curve[number]): void {
  const steps = arrowSteps(event);
  if (steps) emit('edit', movePoint(curve, index, x + (sign.value * steps.x) / 100, y + steps.y / 100));
  else if (event.key === 'Delete' || event.key === 'Backspace') remove(index);
}
</script>

<template>
  <div class="curve" role="group" :aria-label="`${title} curve`">
    <div class="row">
      <span>{{ title }}</span>
      <button ref="adder" class="button small quiet" @click="add(...widestGap(curve))">Add point</button>
    </div>
    <div ref="sheet">
      <svg class="plot" :height="HEIGHT_PX" @click.self="addAtPointer">
        <path class="area" :d="`${line} ${toPx([1, 0])}`" />
        <path class="trace" :d="line" />
        <g
          v-for="(point, index) in curve"
          :key="index"
          class="grip"
          :transform="`translate(${toPx(point)})`"
          role="slider"
          tabindex="0"
          :aria-label="`${title} point ${index + 1}`"
          :aria-valuenow="percent(point[1])"
          :aria-valuetext="`${percent(point[1])}% of top speed at ${percent(point[0])}% of the distance`"
          @pointerdown="dragPoint($event, index, point)"
          @keydown="onKey($event, index, point)"
          @dblclick="remove(index)"
        >
          <circle class="reach" r="12" />
          <circle class="knob" r="5" />
        </g>
      </svg>
    </div>
    <p v-if="problem" class="fault" role="alert">{{ problem }}</p>
  </div>
</template>

<style scoped>
.row {
  justify-content: space-between;
  margin-bottom: 2px;
}

svg {
  cursor: copy;
}
</style>
