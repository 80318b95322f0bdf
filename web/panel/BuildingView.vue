<script setup lang="ts">
import { computed, nextTick } from 'vue';
import type { Floor } from '../../machines/lift/shaft';
import type { Command, PressKind } from '../../machines/protocol/command';
import LiveChart from '../charts/LiveChart.vue';
import type { Client } from '../client/api';
import { useFrame } from '../vue/useFrame';
import BoxDetails from './details/BoxDetails.vue';
import LiftDetails from './details/LiftDetails.vue';
import BuildingElevation from './elevation/BuildingElevation.vue';
import { useCommands } from './shell/commands';
import { sceneOf, useSound } from './sound/useSound';
import { isSubject, type Subject } from './subject';

const { client } = defineProps<{ client: Client }>();
const wanted = defineModel<Subject>('subject');
const frame = useFrame(() => client);
const give = useCommands();

/** The one in the address. A visitor who names none starts on a lift that is at work, and stays with it. */
const subject = computed<Subject | undefined>((previous) => {
  const all: Subject[] = [
    ...frame.value.lifts.map(({ id }): Subject => ({ kind: 'lift', id })),
    ...frame.value.compartments.map(({ id }): Subject => ({ kind: 'compartment', id })),
  ];
  const find = (sought: Subject | undefined): Subject | undefined =>
    all.find(({ kind, id }) => isSubject(sought, kind, id));
  const busy = frame.value.lifts.find(({ state }) => state !== 'idle');
  const next = find(wanted.value) ?? find(previous) ?? find(busy && { kind: 'lift', id: busy.id }) ?? all[0];
  return next && isSubject(previous, next.kind, next.id) ? previous : next;
});
useSound(() => sceneOf(client, subject.value));
const lift = computed(() => frame.value.lifts.find(({ id }) => isSubject(subject.value, 'lift', id)));
const box = computed(() =>
  frame.value.compartments.find(({ id }) => isSubject(subject.value, 'compartment', id)),
);

/** The chart is switched first, so that it is watching when the command's transition is taken. */
async function showAndGive(target: Subject, command: Command, attempt: string): Promise<void> {
  wanted.value = target;
  await nextTick();
  await give(command, attempt);
}

function press(kind: PressKind, id: string, { floor, name }: Floor): void {
  const attempt = `${kind === 'call' ? 'call' : 'send'} ${id} to ${name}`;
  void showAndGive({ kind: 'lift', id }, { do: kind, lift: id, floor }, attempt);
}

function toggle(id: string): void {
  void showAndGive({ kind: 'compartment', id }, { do: 'toggle', compartment: id }, `toggle ${id}`);
}
</script>

<template>
  <div v-if="subject" class="building">
    <BuildingElevation
      :frame
      :subject
      @select="wanted = $event"
      @call="(id, floor) => press('call', id, floor)"
      @toggle="toggle"
    />
    <div class="side">
      <LiftDetails v-if="lift" :lift @press="(id, floor) => press('goto', id, floor)" />
      <BoxDetails v-else-if="box" :box @toggle="toggle" />
      <div class="chart" role="region" aria-label="Statechart" tabindex="0">
        <LiveChart :client :subject />
      </div>
    </div>
  </div>
  <p v-else class="empty">There are no lifts or boxes here yet. They appear as soon as the server has any.</p>
</template>

<style scoped>
.building {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(480px, 46%, 900px);
}

.side {
  display: grid;
  grid-template: auto minmax(420px, 1fr) / minmax(0, 1fr);
  overflow-y: auto;
  border-left: 1px solid var(--line);
  background: var(--surface-raised);
}

.chart {
  position: relative;
  min-width: 0;
  padding: 12px;
  overflow: auto;
  background: var(--surface);
}

.empty {
  place-self: center;
  padding: 24px;
  color: var(--text-muted);
}

@media (max-width: 960px) {
  .building {
    grid-template: max(360px, 64dvh) max-content / minmax(0, 1fr);
  }

  .side {
    grid-template-rows: auto 660px;
    border-top: 1px solid var(--line);
    border-left: 0;
  }

  /* Any smaller and the chart cannot be read, so it scrolls sideways. */
  .chart > * {
    min-width: 640px;
  }
}
</style>
