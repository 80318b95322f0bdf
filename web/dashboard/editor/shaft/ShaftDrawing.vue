<script setup lang="ts">
import { computed, nextTick, shallowRef, useTemplateRef, watch } from 'vue';
import { DEFAULT_CABIN } from '../../../../machines/building/building';
import { clamp, tidy } from '../../../../machines/math';
import { useSize } from '../../../vue/useSize';
import { checkLift } from '../draft/check';
import type { DraftLift, DraftShaft } from '../draft/draft';
import { arrowSteps, drag, pageSteps, type Point } from '../drag';
import { changeFloor, deleteFloor, labelOf, neighbourOf, stopOf, topOf } from './floorEdits';
import { RADIANS, sideView, snap, upOf } from './lean';
import ShaftBody from './ShaftBody.vue';
import { useShaftCamera } from './useShaftCamera';

/** `cabin` is where the test ride has got to. */
const { lift, cabin } = defineProps<{
  lift: DraftLift;
  cabin: { height: number; doorOpenness: number } | undefined;
}>();
const selected = defineModel<number>('selected', { required: true });
const emit = defineEmits<{ edit: [lift: DraftLift] }>();

const LABEL_PX = 24;
const SNAPS = [0.01, 0.1, 0.25, 0.5, 1];

const sheet = useTemplateRef<HTMLElement>('sheet');
const measured = useSize(sheet);
const size = computed(() => measured.value ?? { width: 400, height: 600 });
const { scale, axis, origin, place, isInView, fit, reveal, zoom } = useShaftCamera(() => lift, size);
const snapMetres = shallowRef(0.25);
const isDragging = shallowRef(false);
const lean = computed(() => sideView(lift.shaft.up));
const top = computed(() => topOf(lift));
const selectedStop = computed(() => stopOf(lift.floors[selected.value] ?? { floor: 0, height: 0 }));
const cabinPx = computed(() => ({
  width: clamp((lift.cabin?.width ?? DEFAULT_CABIN.width) * scale.value, 14, 90),
  height: clamp((lift.cabin?.height ?? DEFAULT_CABIN.height) * scale.value, 15, 96),
}));

/** The floors in view. Where they crowd, some go without a label. */
const marks = computed(() => {
  const faulty = new Set(checkLift(lift).problems.map(({ path }) => path[0] === 'floors' && path[1]));
  const labelled = [place(selectedStop.value)];
  return lift.floors.flatMap((floor, index) => {
    const at = place(stopOf(floor));
    const isSelected = index === selected.value;
    if (!isSelected && !isInView(at, -40)) return [];
    const hasRoom = labelled.every(({ x, y }) => Math.abs(y - at.y) >= LABEL_PX || Math.abs(x - at.x) > 130);
    if (hasRoom) labelled.push(at);
    return [{ floor, index, at, isSelected, hasLabel: isSelected || hasRoom, isFaulty: faulty.has(index) }];
  });
});

/** Beyond the shaft's end, or as far along it as can be seen. */
const tiltGrip = computed(() => {
  let height = top.value + (cabinPx.value.height + 26) / scale.value;
  const step = Math.max(height / 400, 4 / scale.value);
  while (height > step && !isInView(place(height), 24)) height -= step;
  return place(height);
});

function follow(press: PointerEvent, onMove: Parameters<typeof drag>[1], onEnd?: () => void): void {
  isDragging.value = press.button === 0;
  drag(press, onMove, () => {
    isDragging.value = false;
    onEnd?.();
  });
}

const refit = (): void => fit(selectedStop.value);
const reshape = (change: Partial<DraftShaft>): void =>
  emit('edit', { ...lift, shaft: { ...lift.shaft, ...change } });
const stepFor = (event: PointerEvent): number => (event.altKey ? 0.01 : snapMetres.value);

function setHeight(index: number, wanted: number): void {
  const height = tidy(clamp(wanted, 0, lift.shaft.length ?? Infinity));
  if (height !== lift.floors[index]?.height) emit('edit', changeFloor(lift, index, { height }));
}

function dragFloor(press: PointerEvent, index: number, from: number): void {
  selected.value = index;
  follow(press, ({ x, y }, event) =>
    setHeight(index, snap(from + (x * axis.value.x + y * axis.value.y) / scale.value, stepFor(event))),
  );
}

async function onFloorKey(event: KeyboardEvent, index: number, height: number): Promise<void> {
  const steps = arrowSteps(event);
  if (steps) return setHeight(index, height + (steps.x + steps.y) * snapMetres.value);
  if (pageSteps(event) !== 0) selected.value = neighbourOf(lift.floors, index, pageSteps(event));
  else if (event.key === 'Delete' && lift.floors.length > 1) emit('edit', deleteFloor(lift, index));
  else return;
  event.preventDefault();
  await nextTick();
  sheet.value?.querySelector<SVGElement>('.floor.selected')?.focus();
}

const setTilt = (tilt: number, { bearing } = lean.value): void => reshape({ up: upOf({ tilt, bearing }) });

function dragTilt(press: PointerEvent): void {
  const [from, start] = [tiltGrip.value, lean.value];
  const turn = ({ x, y }: Point): void => {
    const angle = Math.atan2(from.x + x - origin.value.x, origin.value.y - from.y - y) / RADIANS;
    setTilt(snap(angle, 1), start);
  };
  follow(press, turn, refit);
}

function onTiltKey(event: KeyboardEvent): void {
  const steps = arrowSteps(event);
  if (steps) setTilt(lean.value.tilt + steps.x + steps.y);
}

function moveBase([x, y, z]: DraftShaft['base'], across: number, rise: number): void {
  const angle = lean.value.bearing * RADIANS;
  reshape({ base: [tidy(x + across * Math.cos(angle)), tidy(y + across * Math.sin(angle)), tidy(z + rise)] });
}

function dragBase(press: PointerEvent): void {
  const [base, from] = [lift.shaft.base, origin.value];
  const move = ({ x, y }: Point, event: PointerEvent): void => {
    const [across, rise] = [snap(x / scale.value, stepFor(event)), snap(-y / scale.value, stepFor(event))];
    origin.value = { x: from.x + across * scale.value, y: from.y - rise * scale.value };
    moveBase(base, across, rise);
  };
  follow(press, move, refit);
}

function onBaseKey(event: KeyboardEvent): void {
  const steps = arrowSteps(event);
  if (steps) moveBase(lift.shaft.base, steps.x * snapMetres.value, steps.y * snapMetres.value);
}

function pan(press: PointerEvent): void {
  const from = origin.value;
  drag(press, ({ x, y }) => (origin.value = { x: from.x + x, y: from.y + y }));
}

watch([() => lift.id, () => lift.floors.length, () => lift.shaft.up, top], () => {
  if (!isDragging.value) refit();
});
watch([selectedStop, () => cabin?.height], ([stop, height], [stopBefore]) => {
  if (!isDragging.value) reveal(stop === stopBefore ? (height ?? stop) : stop);
});
</script>

<template>
  <section class="drawing" aria-label="Side view">
    <header class="row">
      <h2 class="caption">Side view</h2>
      <label class="row snap">
        Snap
        <select v-model="snapMetres" class="entry">
          <option v-for="step in SNAPS" :key="step" :value="step">{{ step }} m</option>
        </select>
      </label>
      <button class="button small" aria-label="Zoom out" @click="zoom(1 / 1.5)">−</button>
      <button class="button small" aria-label="Zoom in" @click="zoom(1.5)">+</button>
      <button class="button small" @click="refit">Fit</button>
    </header>
    <div ref="sheet" class="sheet">
      <svg role="group" :aria-label="`Shaft of ${lift.id}`" @pointerdown.self="pan">
        <ShaftBody
          :size
          :cabin-px
          :foot="origin"
          :head="place(top)"
          :ground-y="origin.y + lift.shaft.base[2] * scale"
          :cabin="place(cabin?.height ?? selectedStop)"
          :openness="cabin?.doorOpenness ?? 0"
        />
        <g
          v-for="{ floor, index, at, isSelected, hasLabel, isFaulty } in marks"
          :key="index"
          class="grip floor"
          :class="{ selected: isSelected, faulty: isFaulty }"
          :transform="`translate(${at.x + cabinPx.width / 2} ${at.y})`"
          role="slider"
          :tabindex="isSelected ? 0 : -1"
          :aria-label="`Floor ${labelOf(floor)}`"
          aria-orientation="vertical"
          aria-valuemin="0"
          :aria-valuemax="top"
          :aria-valuenow="floor.height"
          :aria-valuetext="`${floor.height} metres`"
          :aria-invalid="isFaulty"
          @pointerdown="dragFloor($event, index, floor.height)"
          @keydown="onFloorKey($event, index, floor.height)"
        >
          <line :x1="-cabinPx.width" :x2="hasLabel ? 22 : 6" />
          <template v-if="hasLabel">
            <circle class="reach" cx="22" r="14" />
            <circle class="knob" cx="22" r="7" />
            <text x="34" y="-4">
              {{ labelOf(floor).slice(0, 18) }}
              <tspan dx="3">{{ stopOf(floor).toFixed(2) }}</tspan>
            </text>
          </template>
        </g>
        <g
          class="grip"
          :transform="`translate(${tiltGrip.x} ${tiltGrip.y})`"
          role="slider"
          tabindex="0"
          aria-label="Tilt of the shaft"
          aria-valuemin="-180"
          aria-valuemax="180"
          :aria-valuenow="lean.tilt"
          :aria-valuetext="`${lean.tilt} degrees`"
          @pointerdown="dragTilt"
          @keydown="onTiltKey"
        >
          <circle class="knob" r="12" />
          <path class="sign" d="M-7 0H7M-4-3-7 0-4 3M4-3 7 0 4 3" />
          <text x="-20" y="4" text-anchor="end">{{ +Math.abs(lean.tilt).toFixed(1) }}°</text>
        </g>
        <g
          class="grip"
          :transform="`translate(${origin.x} ${origin.y + 24})`"
          role="application"
          tabindex="0"
          :aria-label="`Base of the shaft, at ${lift.shaft.base.join(', ')}. Arrow keys move it.`"
          @focus="reveal(0)"
          @pointerdown="dragBase"
          @keydown="onBaseKey"
        >
          <circle class="knob" r="12" />
          <path class="sign" d="M-7 0H7M0-7V7M-5-2-7 0-5 2M5-2 7 0 5 2M-2-5 0-7 2-5M-2 5 0 7 2 5" />
        </g>
      </svg>
    </div>
    <p class="hint">
      Drag a floor, the base or the tip. Arrow keys move them; Page Up and Down pick a floor.
    </p>
  </section>
</template>

<style scoped src="./shaftDrawing.css" />
