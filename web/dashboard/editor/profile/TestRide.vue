<script setup lang="ts">
import { computed, onScopeDispose, shallowRef, watch } from 'vue';
import type { LiftDefinition } from '../../../../machines/building/building';
import { isSame } from '../../../../machines/building/changes/merge';
import { planLeg, speedAt, type Leg } from '../../../../machines/lift/leg';
import type { Profile } from '../../../../machines/lift/profile';
import { findStop, type Floor } from '../../../../machines/lift/shaft';
import type { ShownLift } from '../../../client/clientLift';
import { useSound } from '../../sound/useSound';
import { Ride } from './ride';
import SpeedPlot from './SpeedPlot.vue';

/** `lift` and `tuning` are undefined while they have problems. */
const { lift, tuning, serverTuning } = defineProps<{
  lift: LiftDefinition | undefined;
  tuning: Profile | undefined;
  serverTuning: Profile | undefined;
}>();
const rider = defineModel<ShownLift | undefined>('rider');

const SOUND_WAIT_MS = 500;
const ENDS = ['From', 'To'] as const;

const picked = shallowRef<{ From?: number; To?: number }>({});
const elapsedMs = shallowRef<number>();
let frame = 0;
const sound = useSound(() => ({ lifts: rider.value ? [rider.value] : [] }));

const ends = computed(() => {
  const floors = lift?.floors ?? [];
  const find = (floor: number | undefined): Floor | undefined => findStop(floors, floor ?? NaN);
  const [From, To] = [find(picked.value.From) ?? floors[0], find(picked.value.To) ?? floors.at(-1)];
  return From && To && { From, To };
});

function legUnder(law: Profile | undefined): Leg | undefined {
  if (!law || !ends.value) return undefined;
  const [from, to] = [ends.value.From.height, ends.value.To.height];
  return planLeg({ from, to, law, startedAt: 0, timedMs: null, pausedAt: null });
}

const leg = computed(() => legUnder(tuning));
const before = computed(() => (isSame(tuning, serverTuning) ? undefined : legUnder(serverTuning)));
const readings = computed(() => {
  if (!leg.value) return [];
  const { durationMs, taperShare, from, to } = leg.value;
  const peak = Math.abs(speedAt(leg.value, durationMs * Math.min(taperShare, 0.999)));
  return [
    ['Trip time', (durationMs / 1000).toFixed(2), 's'],
    ['Distance', Math.abs(to - from).toFixed(1), 'm'],
    rider.value ? ['Speed', Math.abs(rider.value.speed).toFixed(1), 'm/s'] : ['Peak', peak.toFixed(1), 'm/s'],
  ];
});

function stop(): void {
  cancelAnimationFrame(frame);
  rider.value = elapsedMs.value = undefined;
}

async function start(): Promise<void> {
  // A ride without sound is better than none, so it waits only briefly for the browser to allow sound.
  if (!sound.enabled.value)
    await Promise.race([sound.enable().catch(() => {}), new Promise((go) => setTimeout(go, SOUND_WAIT_MS))]);
  stop();
  if (!lift || !tuning || !ends.value) return;
  const ride = new Ride({ ...lift, tuning, owner: '' }, ends.value.From.floor, ends.value.To.floor);
  const startedAt = performance.now();
  const show = (): void => {
    elapsedMs.value = performance.now() - startedAt;
    const shown = ride.at(elapsedMs.value);
    if (shown.state === 'idle') return stop();
    rider.value = shown;
    frame = requestAnimationFrame(show);
  };
  show();
}

function pick(end: (typeof ENDS)[number], event: Event): void {
  picked.value = { ...picked.value, [end]: Number((event.target as HTMLSelectElement).value) };
}

watch([() => lift, () => tuning, picked], stop);
onScopeDispose(stop);
</script>

<template>
  <section class="block" aria-label="Trip">
    <template v-if="lift && ends && leg">
      <div class="trip">
        <label v-for="end in ENDS" :key="end" class="labelled">
          <span>{{ end }}</span>
          <select class="entry" :value="ends[end].floor" @change="pick(end, $event)">
            <option v-for="{ floor, name } in lift.floors" :key="floor" :value="floor">{{ name }}</option>
          </select>
        </label>
        <button class="button" @click="rider ? stop() : start()">
          {{ rider ? 'Stop ride' : 'Test ride' }}
        </button>
      </div>
      <dl>
        <div v-for="[label, figure, unit] in readings" :key="label">
          <dt class="caption">{{ label }}</dt>
          <dd :data-reading="label">
            {{ figure }} <small>{{ unit }}</small>
          </dd>
        </div>
      </dl>
      <SpeedPlot :leg :before :at-ms="elapsedMs" />
    </template>
    <p v-else class="hint absent">Mend the marked problems to see the trip and ride it.</p>
  </section>
</template>

<style scoped>
section {
  min-height: 274px;
}

/* The trip stays in sight while its profile scrolls beneath it. */
@media (min-width: 1101px) and (min-height: 700px) {
  section {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--surface-raised);
    box-shadow: 0 1px var(--line);
  }
}

.trip,
dl {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 8px;
  align-items: end;
}

dd {
  font-size: 22px;
  font-variant-numeric: tabular-nums;
  line-height: 1.25;
}

.absent {
  margin: auto;
}
</style>
