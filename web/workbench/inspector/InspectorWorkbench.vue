<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { counted } from '../../../machines/building/reader/wording';
import type { InspectedActor } from '../../../machines/workbench/inspection/feed';
import type { Entry } from '../../../machines/workbench/inspection/history';
import type { Stretch } from '../../../machines/workbench/inspection/scenario';
import { clamp } from '../../../machines/math';
import type { GiveCommand } from '../../dashboard/shell/commands';
import ActorTree from './panes/ActorTree.vue';
import ChartPane from './panes/ChartPane.vue';
import ContextTree from './panes/ContextTree.vue';
import EventLog from './panes/EventLog.vue';
import PastBuilding from './panes/PastBuilding.vue';
import SequenceDiagram from './panes/SequenceDiagram.vue';
import StateTimeline from './panes/StateTimeline.vue';
import FileActions from './time/FileActions.vue';
import TransportBar from './time/TransportBar.vue';
import { usePlayer } from './time/usePlayer';
import type { Recorder } from './time/useRecorder';
import { actorTree, entryAt, isPrelude, tracksOf } from './tracks';
import { accountOf, matcher } from './wording';
import './workbench.css';

const {
  recorder,
  give = undefined,
  unwatched = [],
} = defineProps<{
  recorder: Recorder;
  /** Lets the building's buttons be pressed while the view is live. */
  give?: GiveCommand;
  /** Actors that the feed leaves out until they are selected. */
  unwatched?: readonly Pick<InspectedActor, 'id' | 'name'>[];
}>();
const wanted = defineModel<string>('selected');

const player = usePlayer(recorder);
const tracks = computed(() => tracksOf(player.tape));
const nodes = computed(() => actorTree(tracks.value));

/** Until one is chosen the view stays with its first pick, or moves on to a program that was started again. */
const selected = computed<string | undefined>((previous) => {
  const running = nodes.value.filter(({ track }) => track.at(-1)?.step.status === 'active');
  const choices = [
    nodes.value.find(({ id }) => id === wanted.value),
    running.find(({ id }) => id === previous),
    running.find(({ track }) => track.at(-1)?.actor.entity && track.at(-1)?.step.timers.length),
    running[0],
    nodes.value.find(({ id }) => id === previous),
    nodes.value[0],
  ];
  return choices.find(Boolean)?.id;
});
const node = computed(() => nodes.value.find(({ id }) => id === selected.value));
const entry = computed(() => entryAt(node.value?.track, player.serial));
const before = computed(() => entry.value && entryAt(node.value?.track, entry.value.serial - 1));

const LISTS = ['Events', 'Sequence'] as const;
const list = shallowRef<(typeof LISTS)[number]>('Events');
const filter = shallowRef('');
const everyActor = shallowRef(false);
const scope = computed(() =>
  nodes.value.filter(({ lineage }) => everyActor.value || lineage.at(-1) === node.value?.lineage.at(-1)),
);
/** The side column has room for this many lifelines beside that of the outside. */
const SIDE_LIFELINES = 3;
const isWide = computed(() => list.value === 'Sequence' && scope.value.length > SIDE_LIFELINES);
const listed = computed(() => {
  const ids = new Set(scope.value.map(({ id }) => id));
  const inScope = player.tape.entries.filter((one) => ids.has(one.actor.id) && !isPrelude(tracks.value, one));
  const matches = matcher(filter.value);
  return filter.value ? inScope.filter((one) => matches(accountOf(one).searchText)) : inScope;
});

const hasBuilding = computed(() => nodes.value.some(({ track }) => track[0]?.actor.entity));
const standing = computed(() =>
  nodes.value
    .flatMap(({ track }) => entryAt(track, player.serial) ?? [])
    .filter(({ actor, step }) => actor.entity && step.status !== 'stopped'),
);

const marks = shallowRef<Partial<Stretch>>({});
watch(
  () => player.fileName,
  () => (marks.value = {}),
);
const stretch = computed<Stretch>(() => ({
  from: clamp(marks.value.from ?? player.start, player.start, player.end),
  to: clamp(marks.value.to ?? player.end, player.start, player.end),
}));

const problem = shallowRef<string>();
const FEED_NOTES = {
  connecting: 'Connecting…',
  live: '',
  offline: 'The feed is offline. Trying again…',
  forbidden: 'You may not watch this feed. A saved recording can still be opened.',
};
const notes = computed(() => {
  const { fileName, feedState, isLive, unseen, tape } = player;
  const isFile = fileName !== undefined;
  const left = counted(unwatched.length, 'other');
  return [
    isFile ? `Showing the recording ${fileName}.` : FEED_NOTES[feedState],
    !isFile && !isLive && `The view is paused, and recording goes on: ${counted(unseen, 'new step')}.`,
    tape.dropped > 0 && `History is full: ${counted(tape.dropped, 'old step')} dropped.`,
    !isFile &&
      unwatched.length > 0 &&
      `This server is large, so ${left} go unwatched. Select one to watch it.`,
  ].filter(Boolean);
});

function show(step: Entry): void {
  player.show(step);
  wanted.value = step.actor.id;
}
</script>

<template>
  <div class="workbench">
    <TransportBar v-model:marks="marks" :player :stops="listed" :markable="hasBuilding">
      <FileActions :player :stretch="hasBuilding ? stretch : undefined" @problem="problem = $event" />
    </TransportBar>
    <p v-if="problem" class="problem" role="alert">
      {{ problem }} <button class="tool pushed" @click="problem = undefined">Dismiss</button>
    </p>
    <div v-if="node" class="panes" :class="{ 'with-building': hasBuilding, wide: isWide }">
      <ActorTree
        class="actors"
        :nodes
        :serial="player.serial"
        :selected
        :unwatched="player.fileName === undefined ? unwatched : []"
        @select="wanted = $event"
      />
      <PastBuilding
        v-if="hasBuilding"
        class="past"
        :entries="standing"
        :time="player.time"
        :give="player.isLive ? give : undefined"
        :selected
        @select="wanted = $event"
      />
      <div class="middle">
        <ChartPane class="chart-pane" :player :node :entry />
        <StateTimeline class="timeline-pane" :player :nodes :selected @select="wanted = $event" />
      </div>
      <div class="side">
        <section class="pane events-pane" aria-label="Events">
          <header>
            <div class="group">
              <button
                v-for="name in LISTS"
                :key="name"
                class="tool"
                :aria-pressed="name === list"
                @click="list = name"
              >
                {{ name }}
              </button>
            </div>
            <input
              v-model="filter"
              class="filter"
              type="search"
              placeholder="Filter"
              aria-label="Filter events"
            />
            <button class="tool" :aria-pressed="everyActor" @click="everyActor = !everyActor">
              All actors
            </button>
          </header>
          <p v-if="listed.length === 0" class="hint">No event matches.</p>
          <EventLog v-if="list === 'Events'" :entries="listed" :serial="player.serial" @show="show" />
          <SequenceDiagram v-else :entries="listed" :nodes :serial="player.serial" @show="show" />
        </section>
        <ContextTree class="context-pane" :entry :before />
      </div>
    </div>
    <div v-else class="empty"><slot :state="player.feedState" /></div>
    <p class="notes" aria-label="Recording status" role="note">
      <span>{{ counted(nodes.length, 'actor') }} · {{ counted(player.tape.entries.length, 'step') }}</span>
      <b>{{ notes.join(' ') }}</b>
    </p>
  </div>
</template>

<style scoped>
.workbench {
  display: flex;
  flex-direction: column;
  min-height: 0;
}

.panes,
.middle,
.side {
  display: grid;
  gap: 1px;
  min-width: 0;
  min-height: 0;
  background: var(--line);
}

.panes {
  flex: 1;
  grid-template: 'actors middle side' minmax(0, 1fr) / 230px minmax(0, 1fr) clamp(360px, 27%, 520px);
}

.with-building {
  grid-template:
    'actors middle side' minmax(0, 1fr)
    'past middle side' minmax(0, 2fr) / clamp(240px, 23%, 460px) minmax(0, 1fr) clamp(360px, 25%, 520px);
}

.actors {
  grid-area: actors;
}

.past {
  grid-area: past;
}

.middle {
  grid-area: middle;
  grid-template: minmax(0, 1fr) 178px / minmax(0, 1fr);
}

.side {
  grid-area: side;
  grid-template: minmax(0, 5fr) minmax(0, 4fr) / minmax(0, 1fr);
}

.empty {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, max-content);
  place-content: center;
  padding: 24px;
  font-size: 14px;
}

.problem,
.notes {
  display: flex;
  align-items: center;
  gap: 12px;
  padding: 4px 12px;
  background: var(--surface-raised);
  overflow-wrap: anywhere;
}

.problem {
  border-bottom: 1px solid var(--danger);
  color: var(--danger);
}

.notes {
  border-top: 1px solid var(--line);
  color: var(--text-muted);
  font-size: 11.5px;
}

.notes span {
  flex: none;
}

.notes b {
  color: var(--accent);
  font-weight: 500;
}

/* A sequence of many actors takes the width of both columns, and the timeline's room. */
@media (min-width: 1041px) {
  .wide {
    grid-template:
      'actors events events' minmax(0, 3fr)
      'actors chart context' minmax(0, 2fr) / 230px minmax(0, 1fr) clamp(360px, 27%, 520px);
  }

  .wide.with-building {
    grid-template-areas: 'actors events events' 'past chart context';
  }

  .wide .middle,
  .wide .side {
    display: contents;
  }

  .wide .events-pane {
    grid-area: events;
  }

  .wide .chart-pane {
    grid-area: chart;
  }

  .wide .context-pane {
    grid-area: context;
  }

  .wide .timeline-pane {
    display: none;
  }
}

@media (max-width: 1040px) {
  .panes {
    grid-template: 'actors' 160px 'middle' 660px 'side' 700px / minmax(0, 1fr);
    overflow-y: auto;
  }

  .with-building {
    grid-template: 'actors' 160px 'middle' 660px 'past' 380px 'side' 700px / minmax(0, 1fr);
  }
}
</style>
