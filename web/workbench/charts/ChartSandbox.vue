<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { ChartGraph } from '../../../machines/workbench/graph';
import { ourChart } from './dashboardLayouts';
import type { Move, Position } from './sandbox/position';
import { signatureOf } from './signature';
import StateChart from './StateChart.vue';
import { detailFor } from './useNavigation';

const {
  chart,
  active = [],
  covered = undefined,
} = defineProps<{
  chart: ChartGraph;
  /** Where the copy starts. It is read when the sandbox opens and on reset, so the copy does not follow it. */
  active?: readonly string[];
  /** The transitions to mark as covered. */
  covered?: readonly string[];
}>();
const emit = defineEmits<{ took: [transitions: readonly string[]] }>();

const history = shallowRef<readonly Position[]>([]);
const problem = shallowRef('');
const floor = shallowRef(1);
const ours = computed(() => ourChart(chart));
const position = computed(() => history.value.at(-1));
const moves = computed(() => position.value?.moves() ?? []);
const floors = computed(() => [...new Set(moves.value.flatMap((move) => move.floor ?? []))]);
const offered = computed(() => moves.value.filter((move) => (move.floor ?? floor.value) === floor.value));
const enabled = computed(() => moves.value.flatMap((move) => move.transitions));
let resets = 0;

async function reset(): Promise<void> {
  const [ticket, name, graph, startIn] = [++resets, ours.value, chart, active];
  try {
    const start = name
      ? (await import('./sandbox/realSandbox')).realSandbox(name, startIn)
      : (await import('./sandbox/skeletonSandbox')).skeletonSandbox(graph, startIn);
    if (ticket !== resets) return;
    history.value = [start];
    problem.value = '';
  } catch (error) {
    if (ticket === resets) problem.value = `The sandbox could not start. ${String(error)}`;
  }
}

function play(move: Move | undefined): void {
  if (move) history.value = [...history.value, move.play()];
}

/** The chosen floor is used if it takes this transition, and else one that does. */
const fire = (id: string): void =>
  play([...offered.value, ...moves.value].find((move) => move.transitions.includes(id)));

watch(position, (now) => emit('took', now?.taken ?? []), { flush: 'sync' });
watch(
  () => signatureOf(chart),
  () => {
    history.value = [];
    void reset();
  },
  { immediate: true },
);
</script>

<template>
  <section class="sandbox" aria-label="Sandbox">
    <div class="row">
      <p class="note">
        <template v-if="ours">A copy that runs the real guards. Time passes only when you click.</template>
        <template v-else>A copy. Guards and actions are not run: you choose each branch.</template>
      </p>
      <button type="button" :disabled="history.length < 2" @click="history = history.slice(0, -1)">
        Undo
      </button>
      <button type="button" @click="reset">Reset</button>
    </div>
    <StateChart
      class="picture"
      :chart="chart"
      :active="position?.active"
      :transitions="position?.taken"
      :detail="detailFor(chart)"
      :enabled="enabled"
      :covered="covered"
      @fire="fire"
    />
    <p class="outcome" role="status">
      {{ problem || position?.outcome }} <span class="note">{{ position?.facts }}</span>
    </p>
    <div class="row events" role="group" aria-label="Events">
      <label v-if="floors.length > 0">
        Floor
        <select v-model="floor">
          <option v-for="one in floors" :key="one" :value="one">{{ one }}</option>
        </select>
      </label>
      <button v-for="(move, index) in offered" :key="index" type="button" @click="play(move)">
        {{ move.label }}
      </button>
    </div>
  </section>
</template>

<style scoped>
.sandbox {
  display: flex;
  flex-direction: column;
  gap: 6px;
  width: 100%;
  height: 100%;
  min-height: 0;
  font-size: 12.5px;
}

.picture {
  flex: 1 1 auto;
  height: auto;
}

.row {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  gap: 4px;
  align-items: center;
}

/* A fixed height keeps the chart still as the events on offer change. */
.events {
  align-content: flex-start;
  height: 64px;
  overflow-y: auto;
}

p {
  margin: 0;
}

.note {
  flex: 1;
  color: var(--text-muted);
}

.outcome {
  flex: none;
  min-height: 1.5em;
  overflow-wrap: anywhere;
}

button,
select {
  min-height: 28px;
  padding: 0 8px;
  border: 1px solid var(--line, #8886);
  border-radius: 7px;
  background: var(--surface-raised, transparent);
  color: inherit;
  font: inherit;
}

button:hover:enabled {
  border-color: var(--accent);
}

button:disabled {
  opacity: 0.5;
  cursor: default;
}
</style>
