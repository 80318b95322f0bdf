<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import type { Floor } from '../../../../machines/lift/shaft';
import type { LiftSnapshot } from '../../../../machines/protocol/lift';
import type { Frame } from '../../../vue/useFrame';
import { useSize } from '../../../vue/useSize';
import { isSubject, type Subject } from '../../subject';
import CabinFigure from './CabinFigure.vue';
import CarNotices from './CarNotices.vue';
import CarSignals from './CarSignals.vue';
import HallButtons from './HallButtons.vue';
import { carsOf } from './hallCalls';
import HallFigure from './HallFigure.vue';
import type { Hall, HallPress } from './halls';
import LaneControls from './LaneControls.vue';
import { cabinAt, type Point } from './lanes';
import { layOut } from './layout';
import LevelNames from './LevelNames.vue';
import ShaftFigure from './ShaftFigure.vue';
import SiteFigure from './SiteFigure.vue';
import { useFollow } from './useFollow';
import VehicleFigure from './VehicleFigure.vue';

const {
  frame,
  subject,
  undrawn = [],
  queuePx = 0,
} = defineProps<{
  frame: Frame;
  subject: Subject;
  readonly?: boolean;
  /** Cars outside the frame, whose calls light their bank's lamps too. */
  undrawn?: readonly LiftSnapshot[];
  queuePx?: number;
}>();
defineSlots<{ legend?: () => unknown; hall?: (props: { hall: Hall }) => unknown }>();
defineEmits<{
  select: [subject: Subject];
  call: [lift: string, floor: Floor];
  hall: [press: HallPress];
  toggle: [compartment: string];
}>();

const viewport = useTemplateRef<HTMLElement>('viewport');
const room = useSize(viewport);

const shapeOf = ({ lifts, compartments }: Frame): unknown[] => [
  ...lifts.flatMap(({ id, shaft, cabin, floors, bank, bucket }) => [id, shaft, cabin, floors, bank, bucket]),
  ...compartments.flatMap(({ id, lift, position, boxTravel }) => [id, lift, ...position, boxTravel]),
];

/** The last frame in which anything was added, removed or edited. Mere motion lays out nothing anew. */
const structure = computed<{ shape: unknown[]; frame: Frame }>((previous) => {
  const shape = shapeOf(frame);
  const same =
    previous?.shape.length === shape.length && previous.shape.every((part, i) => part === shape[i]);
  return same ? previous : { shape, frame };
});

const layout = computed(() => {
  const { lifts, compartments } = structure.value.frame;
  return room.value && layOut(lifts, compartments, room.value, queuePx);
});

const lanes = computed(() => {
  const lifts = new Map(frame.lifts.map((lift) => [lift.id, lift]));
  const boxes = new Map(frame.compartments.map((box) => [box.id, box]));
  return (layout.value?.lanes ?? []).map((lane) => ({
    key: `${lane.kind}:${lane.id}`,
    lane,
    lift: lane.kind === 'vehicle' ? undefined : lifts.get(lane.id),
    boxes: lane.boxes.flatMap(({ id }) => boxes.get(id) ?? []),
  }));
});

const halls = computed(() =>
  (layout.value?.halls ?? []).map((hall) => {
    const cars = [...carsOf(frame.lifts, hall), ...carsOf(undrawn, hall)];
    return {
      key: `${hall.bucket} ${hall.bank}`,
      hall,
      cars,
      calls: JSON.stringify(cars.map(({ hallCalls }) => hallCalls)),
    };
  }),
);

const legend = computed(() =>
  halls.value.length > 0
    ? 'An arrow calls any car; a lamp, its own.'
    : 'Press a landing’s lamp to call its lift.',
);

const overflows = computed(
  () =>
    layout.value &&
    room.value &&
    (layout.value.height > room.value.height + 1 || layout.value.width > room.value.width + 1),
);
/** How much of the viewport the levels' names hide, where the drawing scrolls sideways under them. */
const coveredPx = computed(() =>
  layout.value && room.value && layout.value.width > room.value.width + 1 ? layout.value.levelMarkRight : 0,
);

function followed(): Point | undefined {
  const { lane, lift } =
    lanes.value.find(
      ({ lane }) =>
        isSubject(subject, lane.kind === 'vehicle' ? 'compartment' : 'lift', lane.id) ||
        lane.boxes.some(({ id }) => isSubject(subject, 'compartment', id)),
    ) ?? {};
  if (!lane || !overflows.value) return undefined;
  return lane.kind !== 'vehicle' && lift ? cabinAt(lane, lift.shownHeight) : lane.tag;
}

const { following, onScroll } = useFollow(viewport, room, followed, () => coveredPx.value);
</script>

<template>
  <section class="elevation" aria-label="Building elevation">
    <label v-if="overflows && !readonly" class="follow"
      ><input v-model="following" type="checkbox" /> Follow the cabin</label
    >
    <div
      ref="viewport"
      class="viewport"
      :style="{ scrollPaddingLeft: `${coveredPx}px` }"
      @scroll.passive="onScroll"
    >
      <div v-if="layout" class="sheet" :style="{ width: `${layout.width}px`, height: `${layout.height}px` }">
        <svg :width="layout.width" :height="layout.height" aria-hidden="true">
          <SiteFigure :layout />
          <g v-for="{ key, hall } in halls" :key>
            <HallFigure :hall />
            <slot name="hall" :hall />
          </g>
          <g v-for="{ key, lane, lift, boxes } in lanes" :key>
            <template v-if="lane.kind !== 'vehicle'">
              <ShaftFigure :lane :ground-y="layout.groundY" :selected="isSubject(subject, 'lift', lane.id)" />
              <CabinFigure v-if="lift" :lane :lift :boxes :px-per-m="layout.pxPerM" />
              <CarSignals v-if="lift" :lane :lift />
            </template>
            <VehicleFigure v-else-if="boxes[0]" :lane :box="boxes[0]" :px-per-m="layout.pxPerM" />
          </g>
          <template v-for="{ key, lane, lift } in lanes" :key>
            <CarNotices v-if="lift && lane.kind !== 'vehicle'" :lane :lift />
          </template>
        </svg>
        <p v-if="!readonly" class="legend">
          <span class="caption">Elevation</span>
          <slot name="legend">{{ legend }}</slot>
        </p>
        <HallButtons
          v-for="{ key, hall, cars, calls } in halls"
          :key
          v-memo="[hall, calls, readonly]"
          :hall
          :cars
          :readonly
          @press="$emit('hall', $event)"
        />
        <LaneControls
          v-for="{ key, lane, lift, boxes } in lanes"
          :key
          v-memo="[lane, subject, readonly, lift?.requested.join(), boxes.map((box) => box.held).join()]"
          :lane
          :subject
          :readonly
          :lit="lift?.requested ?? []"
          :boxes-out="boxes.filter((box) => box.held).map((box) => box.id)"
          @select="$emit('select', $event)"
          @call="$emit('call', lane.id, $event)"
          @toggle="$emit('toggle', $event)"
        />
        <LevelNames :layout :covers="coveredPx > 0" />
      </div>
    </div>
  </section>
</template>

<style scoped>
.elevation {
  position: relative;
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
}

.follow {
  position: absolute;
  z-index: 1;
  bottom: 14px;
  left: 14px;
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 5px 12px 5px 8px;
  border: 1px solid var(--line);
  border-radius: 999px;
  background: var(--surface-raised);
  font-size: 12.5px;
  accent-color: var(--accent);
}

.viewport {
  overflow: auto;
  scrollbar-width: thin;
}

.sheet {
  position: relative;
  overflow: clip;
}

.legend {
  position: absolute;
  z-index: 1;
  top: 14px;
  left: 20px;
  color: var(--text-muted);
  font-size: 12.5px;
}

.caption {
  margin-right: 6px;
  color: var(--text);
}

svg {
  display: block;
}
</style>
