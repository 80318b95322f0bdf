<script setup lang="ts">
import { computed, reactive, watch } from 'vue';
import type { DispatcherName } from '../../../machines/bank/dispatcher';
import { DISPATCHER_NAMES, PATTERN_NAMES, type TrafficDemand } from '../../../machines/bank/traffic';
import type { LiftSnapshot } from '../../../machines/protocol/lift';
import type { Client } from '../../client/api';
import { carsOf } from '../building/elevation/hallCalls';
import type { Subject } from '../subject';
import BankDrawing from './BankDrawing.vue';
import LiveFigures from './LiveFigures.vue';
import { COMPARED_MINUTES, useTraffic } from './useTraffic';
import WaitComparison from './WaitComparison.vue';

const { client, cars } = defineProps<{ client: Client; cars: readonly LiftSnapshot[] }>();
const subject = defineModel<Subject>('subject');
const { live, compared, isComparing, fault, pending, order, compare } = useTraffic(client);
const running = computed(() => live.value?.running ?? undefined);

const keyOf = ({ bank, bucket }: { bank: string | null; bucket: number }): string => `${bucket} ${bank}`;
const banks = computed(
  () => new Map(cars.map((car) => [keyOf(car), { bank: car.bank ?? '', bucket: car.bucket }])),
);
const form = reactive({
  bank: '',
  pattern: 'lunch' as TrafficDemand['pattern'],
  rate: 30,
  seed: 1,
  dispatcher: 'eta' as DispatcherName,
});
const bank = computed(() => banks.value.get(form.bank) ?? { bank: '', bucket: 0 });

watch(
  banks,
  (all) => {
    if (!all.has(form.bank)) form.bank = [...all.keys()][0] ?? '';
  },
  { immediate: true },
);
// The form shows what runs, whichever operator started it.
watch(
  () => running.value && JSON.stringify([running.value.demand, running.value.dispatcher]),
  () => {
    if (!running.value) return;
    const { demand, dispatcher } = running.value;
    const { pattern, rate, seed } = demand;
    Object.assign(form, { pattern, rate, seed }, dispatcher && { dispatcher });
    if (banks.value.has(keyOf(running.value))) form.bank = keyOf(running.value);
  },
);

/** The second click of a double click would stop what the first has started. */
function takeOneClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}

function submit({ submitter }: SubmitEvent): void {
  const { pattern, rate, seed, dispatcher } = form;
  const demand = { ...bank.value, pattern, rate, seed };
  if (submitter?.dataset.does === 'compare') void compare(demand);
  else void order(running.value ? { do: 'stop' } : { do: 'start', demand, dispatcher });
}
</script>

<template>
  <div class="traffic">
    <form @submit.prevent="submit">
      <fieldset :disabled="running !== undefined">
        <label>
          <span class="caption">Bank</span>
          <select v-model="form.bank">
            <option v-for="[key, one] in banks" :key :value="key">
              {{ one.bucket === 0 ? one.bank : `${one.bank}, bucket ${one.bucket}` }}
            </option>
          </select>
        </label>
        <label>
          <span class="caption">Pattern</span>
          <select v-model="form.pattern">
            <option v-for="name in PATTERN_NAMES" :key="name">{{ name }}</option>
          </select>
        </label>
        <label>
          <span class="caption">Dispatcher</span>
          <select v-model="form.dispatcher">
            <option v-for="name in DISPATCHER_NAMES" :key="name">{{ name }}</option>
          </select>
        </label>
        <label>
          <span class="caption">People in 5 min</span>
          <input v-model.number="form.rate" type="number" min="1" max="10000" required />
        </label>
        <label>
          <span class="caption">Seed</span>
          <input v-model.number="form.seed" type="number" min="0" max="999999" required />
        </label>
      </fieldset>
      <div class="actions">
        <button
          class="button"
          :class="{ primary: !running }"
          :aria-disabled="pending !== undefined"
          @click="takeOneClick"
        >
          {{
            pending === 'start'
              ? 'Starting…'
              : pending
                ? 'Stopping…'
                : running
                  ? 'Stop traffic'
                  : 'Start traffic'
          }}
        </button>
        <button class="button" data-does="compare" :aria-disabled="isComparing">
          {{ isComparing ? 'Comparing…' : 'Compare dispatchers' }}
        </button>
      </div>
      <p v-if="fault ?? live?.ended" class="fault" role="alert">
        {{ fault ?? `Traffic stopped. ${live?.ended}` }}
      </p>
    </form>
    <BankDrawing
      v-model:subject="subject"
      class="drawing"
      :client
      :cars="carsOf(cars, bank)"
      :queues="running?.queues ?? []"
    />
    <div class="results" role="region" aria-label="Results" tabindex="0">
      <LiveFigures :running :last="live?.last" />
      <section class="comparison" aria-label="Comparison">
        <h2 class="caption">Dispatchers compared</h2>
        <WaitComparison v-if="compared" :runs="compared.runs" :demand="compared.demand" />
        <p v-else class="muted">
          Compare dispatchers runs {{ COMPARED_MINUTES }} minutes of the same passengers under each one, on a
          copy of the bank. The real lifts are left alone.
        </p>
      </section>
    </div>
  </div>
</template>

<style scoped>
.traffic {
  display: grid;
  grid-template: 'form form' auto 'drawing results' minmax(0, 1fr) / minmax(0, 1fr) clamp(480px, 46%, 900px);
}

form,
fieldset,
.actions {
  display: flex;
  flex-wrap: wrap;
  align-items: end;
  gap: 10px 12px;
}

form {
  grid-area: form;
  padding: 12px 20px;
  border-bottom: 1px solid var(--line);
  background: var(--surface-raised);
}

fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}

label {
  display: grid;
  gap: 3px;
}

input,
select {
  width: 112px;
  height: 34px;
}

.fault {
  flex-basis: 100%;
  color: var(--danger);
}

.drawing {
  grid-area: drawing;
}

.results {
  grid-area: results;
  overflow: auto;
  border-left: 1px solid var(--line);
  outline-offset: -2px;
}

.results > * {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
  padding: 16px 20px;
}

.results :deep(h2) {
  color: var(--text);
}

.comparison {
  border-top: 1px solid var(--line);
}

@media (max-width: 960px) {
  .traffic {
    grid-template: 'form' max-content 'drawing' max(360px, 58dvh) 'results' max-content / minmax(0, 1fr);
  }

  form,
  .results > * {
    padding-inline: 14px;
  }

  .results {
    border-top: 1px solid var(--line);
    border-left: 0;
  }
}
</style>
