<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { CHUNK_METRES } from '../../../machines/protocol/lift';
import { may, MAY_OPERATE } from '../../../machines/protocol/identity';
import type { Client } from '../../client/api';
import { isSubject, type Subject } from '../subject';
import { TONES, type Mark } from './ground';
import GroundCanvas from './GroundCanvas.vue';
import GroundLists from './GroundLists.vue';
import { INKS } from './paint';
import { useGround } from './useGround';

const { client } = defineProps<{ client: Client }>();
const subject = defineModel<Subject>('subject');
const ground = useGround(client);

const isChosen = ({ kind, id }: Mark): boolean => isSubject(subject.value, kind, id);
const buckets = computed(() => {
  const all = [...ground.marks.value, ...(ground.crowd.value?.players ?? [])];
  return [...new Set(all.map(({ bucket }) => bucket))].sort((a, b) => a - b);
});
const wantedBucket = shallowRef<number>();
const bucket = computed({
  get: () =>
    buckets.value.find((each) => each === wantedBucket.value) ??
    ground.marks.value.find(isChosen)?.bucket ??
    buckets.value[0] ??
    0,
  set: (next) => (wantedBucket.value = next),
});
const isHere = (thing: { bucket: number }): boolean => thing.bucket === bucket.value;
const marks = computed(() => ground.marks.value.filter(isHere));
const crowd = computed(
  () => ground.crowd.value && { ...ground.crowd.value, players: ground.crowd.value.players.filter(isHere) },
);
const chosen = computed(() => marks.value.find(isChosen));

const pick = ({ kind, id }: Mark): void => void (subject.value = { kind, id });
</script>

<template>
  <div class="map-view">
    <section class="map" aria-labelledby="map-title">
      <div class="pane-head">
        <h2 id="map-title" class="caption">Ground</h2>
        <p class="muted">Chunks of {{ CHUNK_METRES }} m</p>
        <label v-if="buckets.length" class="muted" for="map-bucket">Bucket</label>
        <select v-if="buckets.length" id="map-bucket" v-model="bucket">
          <option v-for="each in buckets" :key="each" :value="each">{{ each }}</option>
        </select>
      </div>
      <GroundCanvas :key="bucket" :client :marks :crowd :chosen @pick="pick" />
      <ul class="muted" aria-label="Legend">
        <li v-for="(words, tone) in TONES" :key="tone">
          <i :style="{ background: `var(${INKS[tone]})` }" />{{ words }}
        </li>
        <li><i class="box" />Box</li>
        <li v-if="!may(client.identity, MAY_OPERATE)">Only an operator may see where players are.</li>
        <template v-else-if="crowd?.players.length">
          <li><i class="ring player" />Player</li>
          <li><i class="ring" />Streams in, {{ crowd.streamInMetres }} m</li>
          <li><i class="ring outer" />Streams out, {{ crowd.streamOutMetres }} m</li>
        </template>
        <li v-else-if="crowd">The game has placed no players here.</li>
      </ul>
    </section>
    <GroundLists class="side" :marks :crowd :chosen @pick="pick" />
  </div>
</template>

<style scoped>
.map-view {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(400px, 30%, 620px);
}

.map {
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
}

.pane-head {
  border-bottom: 1px solid var(--line);
}

select {
  color: var(--text);
}

.side {
  overflow-y: auto;
  border-left: 1px solid var(--line);
}

ul {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 16px;
  margin: 0;
  padding: 8px 20px;
  border-top: 1px solid var(--line);
  font-size: 12px;
  list-style: none;
}

i {
  display: inline-block;
  width: 10px;
  height: 10px;
  margin-right: 6px;
  vertical-align: -1px;
  forced-color-adjust: none;
}

.box {
  background: var(--line-strong);
  transform: rotate(45deg) scale(0.8);
}

.ring {
  border: 1px solid var(--player);
  border-radius: 50%;
}

.player {
  background: var(--player);
}

.outer {
  border-style: dashed;
}

@media (max-width: 960px) {
  .map-view {
    grid-template: max(380px, 66dvh) max-content / minmax(0, 1fr);
  }

  .side {
    border-top: 1px solid var(--line);
    border-left: 0;
  }
}
</style>
