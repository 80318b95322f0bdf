<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import type { LiveTraffic } from '../../../machines/bank/traffic';
import type { Floor } from '../../../machines/lift/shaft';
import type { LiftSnapshot } from '../../../machines/protocol/lift';
import type { Client } from '../../client/api';
import { useFrameOf, type DrawnIds } from '../../vue/useFrame';
import { useSize } from '../../vue/useSize';
import BuildingElevation from '../building/elevation/BuildingElevation.vue';
import { hallOrder, type Hall } from '../building/elevation/halls';
import { MAX_LANES } from '../building/elevation/neighbourhood';
import { useCommands } from '../shell/commands';
import { isSubject, type Subject } from '../subject';

const PERSON_PX = 9;
const COUNT_PX = 28;
const NARROW_PX = 480;

const { client, cars, queues } = defineProps<{
  client: Client;
  cars: readonly LiftSnapshot[];
  queues: NonNullable<LiveTraffic['running']>['queues'];
}>();
const wanted = defineModel<Subject>('subject');
const give = useCommands();
const room = useSize(useTemplateRef<HTMLElement>('sheet'));
/** A longer queue is told by its number alone. */
const maxDrawn = computed(() => ((room.value?.width ?? 0) < NARROW_PX ? 3 : 10));

const drawnIds = computed<DrawnIds>((previous) => {
  const lifts = cars.slice(0, MAX_LANES).map(({ id }) => id);
  return previous && JSON.stringify(previous.lifts) === JSON.stringify(lifts)
    ? previous
    : { lifts, compartments: [] };
});
const frame = useFrameOf(() => client, drawnIds);
const subject = computed<Subject>((previous) => {
  const { lifts } = drawnIds.value;
  const id = lifts.find((one) => isSubject(wanted.value, 'lift', one)) ?? lifts[0] ?? '';
  return previous?.id === id ? previous : { kind: 'lift', id };
});

const crowds = ({ landings }: Hall): { floor: number; y: number; count: number }[] =>
  queues.flatMap(({ floor, up, down }) => {
    const landing = landings.find((one) => one.floor.floor === floor);
    return landing && up + down > 0 ? { floor, y: landing.y, count: up + down } : [];
  });

const call = (lift: string, { floor, name }: Floor): Promise<boolean> =>
  give({ do: 'call', lift, floor }, `call ${lift} to ${name}`);
</script>

<template>
  <div ref="sheet" class="bank">
    <BuildingElevation
      :frame
      :subject
      :undrawn="cars.slice(MAX_LANES)"
      :queue-px="maxDrawn * PERSON_PX + COUNT_PX"
      @select="wanted = $event"
      @call="call"
      @hall="give(...hallOrder($event))"
    >
      <template #legend>People wait in blue. A car’s badge is its load.</template>
      <template #hall="{ hall }">
        <g
          v-for="{ floor, y, count } in crowds(hall)"
          :key="floor"
          :transform="`translate(${hall.queueRight} ${y - 1})`"
        >
          <path
            v-for="place in Math.min(count, maxDrawn)"
            :key="place"
            :transform="`translate(${-place * PERSON_PX} 0)`"
            d="M1 0v-9a3.5 3.5 0 0 1 7 0v9ZM2 -16a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0"
          />
          <text :x="-Math.min(count, maxDrawn) * PERSON_PX - 3" y="-4" :data-queue="floor">{{ count }}</text>
        </g>
      </template>
    </BuildingElevation>
  </div>
</template>

<style scoped>
.bank {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
}

path,
text {
  fill: var(--player);
}

text {
  font-size: 11px;
  font-weight: 600;
  text-anchor: end;
}
</style>
