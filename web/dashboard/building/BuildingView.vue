<script setup lang="ts">
import { computed, nextTick, useTemplateRef } from 'vue';
import type { Floor } from '../../../machines/lift/shaft';
import type { Command, PressKind } from '../../../machines/protocol/command';
import type { Client } from '../../client/api';
import { useFrameOf } from '../../vue/useFrame';
import LiveChart from '../../workbench/charts/LiveChart.vue';
import { findSubject, useRoster } from '../lifts/useRoster';
import { restrictionsOf, useCommands } from '../shell/commands';
import { sceneOf, useSound } from '../sound/useSound';
import { isSubject, type Subject } from '../subject';
import LiftControls from './controls/LiftControls.vue';
import BoxControls from './details/BoxControls.vue';
import BoxDetails from './details/BoxDetails.vue';
import DoorPlan from './details/DoorPlan.vue';
import LiftDetails from './details/LiftDetails.vue';
import MotionPlot from './details/MotionPlot.vue';
import BuildingElevation from './elevation/BuildingElevation.vue';
import DrawnNote from './elevation/DrawnNote.vue';
import { hallOrder } from './elevation/halls';
import { neighbourhood, type Neighbourhood } from './elevation/neighbourhood';
import LifeBar from './life/LifeBar.vue';
import { useRemoval } from './useRemoval';

const { client } = defineProps<{ client: Client }>();
const wanted = defineModel<Subject>('subject');
const roster = useRoster(() => client);
const give = useCommands();

/** The one in the address. A visitor who names none starts on a lift that is at work, and stays with it. */
const subject = computed<Subject | undefined>((previous) => {
  const { lifts, compartments } = roster.value;
  const first = lifts.find(({ state }) => state !== 'idle') ?? lifts[0];
  const candidates: (Subject | undefined)[] = [
    wanted.value,
    previous,
    first && { kind: 'lift', id: first.id },
    compartments[0] && { kind: 'compartment', id: compartments[0].id },
  ];
  const next = candidates.find((candidate) => candidate && findSubject(roster.value, candidate));
  return next && isSubject(previous, next.kind, next.id) ? previous : next;
});
useSound(() => sceneOf(client, subject.value));
const drawn = computed<Neighbourhood>((previous) => neighbourhood(roster.value, subject.value, previous));
const frame = useFrameOf(() => client, drawn);
const undrawn = computed(() =>
  roster.value.lifts.filter(({ id, bank }) => bank !== null && !drawn.value.lifts.includes(id)),
);
const restrictions = computed(() => restrictionsOf(client.identity));
const desk = useTemplateRef<HTMLElement>('desk');
useRemoval({ roster, shown: subject, wanted, desk });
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
    <div class="drawing">
      <button class="button skip" @click="desk?.focus()">Skip to the controls</button>
      <LifeBar :client :drawn />
      <DrawnNote
        :roster
        :drawn
        :missing="wanted && !findSubject(roster, wanted) ? wanted.id : undefined"
        @select="wanted = $event"
      />
      <BuildingElevation
        class="sheet"
        :frame
        :undrawn
        :subject
        @select="wanted = $event"
        @call="(id, floor) => press('call', id, floor)"
        @hall="give(...hallOrder($event))"
        @toggle="toggle"
      />
    </div>
    <div class="card">
      <LiftDetails
        v-if="lift"
        :lift
        :barred="restrictions.request"
        @press="(id, floor) => press('goto', id, floor)"
      />
      <BoxDetails v-else-if="box" :client :box :barred="restrictions.request" @toggle="toggle" />
    </div>
    <section ref="desk" class="desk" aria-label="Controls" tabindex="-1">
      <template v-if="lift">
        <LiftControls :client :lift :restrictions />
        <div class="motion">
          <MotionPlot :id="lift.id" :client />
          <DoorPlan :lift />
        </div>
      </template>
      <BoxControls v-else-if="box" :box :barred="restrictions.operate" />
    </section>
    <div class="chart" role="region" aria-label="Statechart" tabindex="0">
      <LiveChart :client :subject />
    </div>
  </div>
  <p v-else class="empty">
    There are no lifts or boxes here yet. They appear as soon as the server has any, and an operator can
    <a href="#/lifts">adopt one</a>.
  </p>
</template>

<style scoped>
.building {
  display: grid;
  grid-template:
    'drawing card' auto
    'drawing chart' minmax(200px, 1fr)
    'desk chart' fit-content(40%)
    / minmax(0, 1fr) max(480px, 46%);
}

.drawing {
  position: relative;
  display: flex;
  flex-direction: column;
  grid-area: drawing;
  min-height: 0;
}

.sheet {
  flex: 1 1 0;
}

.skip {
  position: absolute;
  z-index: 2;
  top: 8px;
  left: 12px;
}

.skip:not(:focus) {
  clip-path: inset(50%);
}

.card {
  grid-area: card;
  border-left: 1px solid var(--line);
  background: var(--surface-raised);
}

.desk {
  display: flex;
  flex-wrap: wrap;
  grid-area: desk;
  gap: 16px 24px;
  padding: 14px 20px;
  overflow-y: auto;
  scrollbar-width: thin;
  border-top: 1px solid var(--line);
  outline-offset: -2px;
  background: var(--surface-raised);
}

.motion {
  display: grid;
  flex: 1 1 280px;
  grid-template-columns: minmax(0, 1fr) 104px;
  gap: 14px;
}

.chart {
  position: relative;
  grid-area: chart;
  min-width: 0;
  padding: 12px;
  overflow: auto;
  border-left: 1px solid var(--line);
  outline-offset: -2px;
}

.empty {
  place-self: center;
  padding: 24px;
  color: var(--text-muted);
}

a {
  color: var(--accent);
}

@media (max-width: 960px) {
  .building {
    grid-template: 'drawing' max(360px, 64dvh) 'card' max-content 'desk' max-content 'chart' 660px / minmax(
        0,
        1fr
      );
  }

  .card,
  .chart {
    border-top: 1px solid var(--line);
    border-left: 0;
  }

  .desk {
    padding-inline: 14px;
    border-top: 0;
  }
}
</style>
