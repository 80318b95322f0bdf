<script setup lang="ts">
import { computed, onScopeDispose, shallowRef, useTemplateRef, watch } from 'vue';
import type { Box, Point } from '../../../machines/workbench/geometry';
import { usePanZoom, ZOOM_STEP } from '../../workbench/charts/usePanZoom';
import type { Client } from '../../client/api';
import { liftMoves } from '../../vue/useLive';
import { useSize } from '../../vue/useSize';
import { isDark } from '../shell/theme';
import { boundsOf, holds, nearestMark, onGround, outlineOf, type Crowd, type Mark } from './ground';
import { INKS, paint, type Palette } from './paint';

/** The camera stops at 4 px a unit, which this makes 80 px a metre. */
const UNITS_PER_METRE = 20;
const PICK_PX = 18;
const CLICK_SLOP_PX = 4;
const SCALE_BAR_PX = 120;

const { client, marks, crowd, chosen } = defineProps<{
  client: Client;
  marks: readonly Mark[];
  crowd: Crowd | undefined;
  chosen: Mark | undefined;
}>();
const emit = defineEmits<{ pick: [mark: Mark] }>();

const pane = useTemplateRef('pane');
const canvas = useTemplateRef('canvas');
const size = useSize(pane);
const outline = computed(() => outlineOf(marks, crowd));
const bounds = shallowRef(boundsOf(outline.value));
const camera = usePanZoom(pane, () => ({
  width: bounds.value.width * UNITS_PER_METRE,
  height: bounds.value.height * UNITS_PER_METRE,
}));

const sight = computed<Box>(() => {
  const [left = 0, top = 0, width = 1, height = 1] = camera.viewBox.value
    .split(' ')
    .map((units) => Number(units) / UNITS_PER_METRE);
  return { x: bounds.value.x + left, y: bounds.value.y + bounds.value.height - top - height, width, height };
});
const pxPerMetre = computed(() => (size.value?.width || 1) / sight.value.width);
const scaleMetres = computed(() => {
  const most = SCALE_BAR_PX / pxPerMetre.value;
  const decade = 10 ** Math.floor(Math.log10(most));
  return decade * ([5, 2].find((step) => step * decade <= most) ?? 1);
});

function fit(): void {
  bounds.value = boundsOf(outline.value);
  camera.fit();
}

// The map holds still while players walk, until something leaves it. One who has zoomed in is left alone.
watch(outline, (points) => {
  if (!camera.zoomed.value && !points.every((point) => holds(bounds.value, point))) fit();
});

watch(
  () => chosen?.id,
  () => {
    if (!chosen) return;
    const { x, y, height } = bounds.value;
    const [left, top] = [chosen.from.x - x, y + height - chosen.from.y];
    camera.reveal({ x: left * UNITS_PER_METRE, y: top * UNITS_PER_METRE, width: 0, height: 0 });
  },
);

let pressedAt: Point = { x: 0, y: 0 };
const notePress = ({ x, y }: PointerEvent): void => void (pressedAt = { x, y });

function pick({ x, y }: MouseEvent): void {
  if (!pane.value || Math.hypot(x - pressedAt.x, y - pressedAt.y) > CLICK_SLOP_PX) return;
  const { left, bottom } = pane.value.getBoundingClientRect();
  const scale = pxPerMetre.value;
  const point = { x: sight.value.x + (x - left) / scale, y: sight.value.y + (bottom - y) / scale };
  const mark = nearestMark(marks, point, PICK_PX / scale);
  if (mark) emit('pick', mark);
}

/** A canvas does not read custom properties, so its element is made to work each one out. */
function readPalette(element: HTMLElement): Palette {
  const colours = Object.entries(INKS).map(([name, token]) => {
    element.style.color = `var(${token})`;
    return [name, getComputedStyle(element).color];
  });
  return Object.fromEntries(colours) as Palette;
}

const stillness = matchMedia('(prefers-reduced-motion: reduce)');
let palette: Palette | undefined;
let frame: number | undefined;
const repaint = (): void => void (frame ??= requestAnimationFrame(draw));

function cabinOf({ id, from }: Mark): Point {
  const lift = client.lifts.get(id);
  if (lift && liftMoves(lift) && !stillness.matches) repaint();
  return lift ? onGround(lift.shownPosition) : from;
}

function draw(): void {
  frame = undefined;
  const pen = canvas.value?.getContext('2d');
  if (!pen || !size.value) return;
  const width = Math.round(size.value.width * devicePixelRatio);
  const height = Math.round(size.value.height * devicePixelRatio);
  if (pen.canvas.width !== width || pen.canvas.height !== height)
    Object.assign(pen.canvas, { width, height });
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '500 12px Inter, system-ui, sans-serif';
  palette ??= readPalette(pen.canvas);
  paint(pen, { sight: sight.value, pxPerMetre: pxPerMetre.value, marks, chosen, crowd, palette, cabinOf });
}

watch(isDark, () => (palette = undefined));
watch([size, sight, isDark, () => marks, () => crowd, () => chosen], repaint);
onScopeDispose(() => cancelAnimationFrame(frame ?? 0));
</script>

<template>
  <div class="ground">
    <div
      ref="pane"
      class="pane"
      role="img"
      aria-label="Ground map. Arrow keys pan, plus and minus zoom. The lists that follow give the same facts."
      tabindex="0"
      v-bind="camera.listeners"
      @pointerdown.capture="notePress"
      @click="pick"
    >
      <canvas ref="canvas" />
    </div>
    <div class="zoom">
      <button class="button small" aria-label="Zoom in" @click="camera.zoomBy(ZOOM_STEP)">+</button>
      <button class="button small" aria-label="Zoom out" @click="camera.zoomBy(1 / ZOOM_STEP)">−</button>
      <button class="button small" @click="fit">Fit</button>
    </div>
    <p class="scale muted"><span :style="{ width: `${scaleMetres * pxPerMetre}px` }" />{{ scaleMetres }} m</p>
  </div>
</template>

<style scoped>
.ground {
  position: relative;
}

.pane,
canvas {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  outline-offset: -2px;
  cursor: crosshair;
}

.zoom {
  position: absolute;
  inset: auto auto 12px 20px;
  display: flex;
  gap: 4px;
}

.zoom button {
  min-width: 32px;
}

.scale {
  position: absolute;
  inset: auto 20px 14px auto;
  font-size: 12px;
  pointer-events: none;
}

.scale span {
  display: inline-block;
  height: 5px;
  margin-right: 6px;
  border: 1px solid var(--line-strong);
  border-top: 0;
}
</style>
