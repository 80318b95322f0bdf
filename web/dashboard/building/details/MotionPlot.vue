<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { Shaft } from '../../../../machines/lift/shaft';
import type { Client } from '../../../client/api';
import { prefersStillness } from '../elevation/useFollow';
import { decimal } from '../../words';

const { client, id } = defineProps<{ client: Client; id: string }>();

const WINDOW_S = 30;
const SAMPLE_MS = 100;
const STILL_REDRAW_MS = 2000;

interface Sample {
  readonly at: number;
  readonly height: number;
  readonly speed: number;
}

const shown = shallowRef<{
  samples: readonly Sample[];
  low: number;
  high: number;
  cruise: number;
  shaft?: Shaft;
}>({
  samples: [],
  low: 0,
  high: 1,
  cruise: 1,
});

watch(
  [() => client, () => id],
  (_sources, _previous, onCleanup) => {
    let samples: Sample[] = [];
    let drawnAt = -Infinity;
    function sample(): void {
      const at = client.now();
      const lift = client.lifts.get(id, at);
      if (!lift) return;
      samples = samples.filter((kept) => kept.at < at && kept.at >= at - WINDOW_S * 1000);
      samples.push({ at, height: lift.height, speed: Math.abs(lift.speed) });
      if (prefersStillness() && Math.abs(at - drawnAt) < STILL_REDRAW_MS) return;
      drawnAt = at;
      const [low, high] = [lift.floors[0]?.height ?? 0, lift.floors.at(-1)?.height ?? 0];
      shown.value = { samples, low, high, cruise: lift.tuning.cruiseSpeed, shaft: lift.shaft };
    }
    sample();
    const timer = setInterval(sample, SAMPLE_MS);
    onCleanup(() => clearInterval(timer));
  },
  { immediate: true },
);

const traces = computed(() => {
  const { samples, low, high, cruise, shaft } = shown.value;
  // A leaning shaft may gain little height or none, so its trace is of the way along it.
  const isUpright = !shaft || shaft.up[2] === 1;
  const base = isUpright ? (shaft?.base[2] ?? 0) : 0;
  const now = samples.at(-1)?.at ?? 0;
  const trace = (key: 'height' | 'speed', from: number, to: number): string =>
    samples
      .map(
        (each) =>
          `${((each.at - now) / 1000).toFixed(2)},${((to - each[key]) / (to - from || 1)).toFixed(3)}`,
      )
      .join(' ');
  // A timed trip may outrun the cruise speed.
  const fastest = Math.max(cruise, ...samples.map(({ speed }) => speed));
  return [
    {
      name: isUpright ? 'Height' : 'Distance',
      range: `${decimal(base + low, 0)} to ${decimal(base + high, 0)} m`,
      points: trace('height', low, high),
    },
    { name: 'Speed', range: `0 to ${decimal(fastest, 1)} m/s`, points: trace('speed', 0, fastest) },
  ];
});
</script>

<template>
  <div class="plot">
    <div v-for="{ name, range, points } in traces" :key="name" :class="name.toLowerCase()">
      <p>
        <span class="caption">{{ name }}</span> {{ range }}
      </p>
      <svg
        :viewBox="`${-WINDOW_S} -0.08 ${WINDOW_S} 1.16`"
        preserveAspectRatio="none"
        role="img"
        :aria-label="`${name} over the last ${WINDOW_S} seconds`"
      >
        <path d="M-10 -1V2M-20 -1V2" />
        <polyline :points />
      </svg>
    </div>
    <p aria-hidden="true">
      <span>−{{ WINDOW_S }} s</span> now
    </p>
  </div>
</template>

<style scoped>
.plot {
  display: grid;
  align-content: start;
  gap: 2px;
}

p {
  display: flex;
  align-items: baseline;
  justify-content: space-between;
  color: var(--text-muted);
  font-size: 11px;
}

svg {
  display: block;
  width: 100%;
  height: 39px;
  border-radius: 5px;
  background: var(--surface);
}

path,
polyline {
  fill: none;
  stroke: var(--line);
  vector-effect: non-scaling-stroke;
}

polyline {
  stroke: var(--text);
  stroke-linejoin: round;
  stroke-width: 1.5;
}

.speed polyline {
  stroke: var(--accent);
}
</style>
