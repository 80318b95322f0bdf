<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { namesEntity } from '../../../machines/building/entityHex';
import { formatHash } from '../shell/address';
import { chunkWords, distanceTo, onGround, placeWords, type Crowd, type Mark } from './ground';

const PAGE_ROWS = 40;

const { marks, crowd, chosen } = defineProps<{
  marks: readonly Mark[];
  crowd: Crowd | undefined;
  chosen: Mark | undefined;
}>();
defineEmits<{ pick: [mark: Mark] }>();

const sought = shallowRef('');
const shownRows = shallowRef(PAGE_ROWS);
const matches = ({ id, engineEntity }: Pick<Mark, 'id' | 'engineEntity'>): boolean =>
  namesEntity(sought.value.trim(), engineEntity) ||
  id.toLowerCase().includes(sought.value.trim().toLowerCase());
const found = computed(() => marks.filter(matches));
const players = computed(() => (crowd?.players ?? []).filter(matches));
const unlisted = computed(() =>
  [found, players].reduce((sum, { value }) => sum + Math.max(value.length - shownRows.value, 0), 0),
);

const isInRange = (mark: Mark, { position }: Crowd['players'][number]): boolean =>
  distanceTo(mark, onGround(position)) <= (crowd?.streamInMetres ?? 0);
const playerRows = computed(() =>
  players.value.slice(0, shownRows.value).map((player) => ({
    ...player,
    at: onGround(player.position),
    liftCount: marks.filter((mark) => mark.kind === 'lift' && isInRange(mark, player)).length,
  })),
);
const watchers = computed(() => crowd?.players.filter((player) => chosen && isInRange(chosen, player)));
</script>

<template>
  <div class="lists">
    <div class="chosen" role="group" aria-label="Picked">
      <template v-if="chosen">
        <h2>
          <span class="muted">{{ chosen.kind === 'lift' ? 'Lift' : 'Box' }}</span> {{ chosen.id }}
        </h2>
        <a class="button small" :href="formatHash({ view: 'building', subject: chosen })">Open</a>
        <p>{{ chosen.words }}</p>
        <p class="muted">
          At {{ placeWords(chosen.from) }}
          <template v-if="placeWords(chosen.to) !== placeWords(chosen.from)">
            and running to {{ placeWords(chosen.to) }}
          </template>
          · chunk {{ chunkWords(chosen.from) }}
          <template v-if="watchers">· players in range: {{ watchers.length }}</template>
        </p>
      </template>
      <p v-else class="muted">Pick a lift or a box, on the map or below.</p>
    </div>
    <input v-model="sought" type="search" aria-label="Find on the map" placeholder="Find by id or entity" />
    <table v-if="playerRows.length" class="table" aria-label="Players">
      <thead>
        <tr>
          <th v-for="title in ['Player', 'Lifts in range', 'x, y', 'Chunk']" :key="title">{{ title }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ id, alive, at, liftCount } in playerRows" :key="id">
          <th scope="row">{{ id }}{{ alive ? '' : ' (not alive)' }}</th>
          <td>{{ liftCount }}</td>
          <td class="place">{{ placeWords(at) }}</td>
          <td class="place">{{ chunkWords(at) }}</td>
        </tr>
      </tbody>
    </table>
    <table v-if="found.length" class="table" aria-label="Lifts and boxes">
      <thead>
        <tr>
          <th v-for="title in ['Lift or box', 'State', 'x, y', 'Chunk']" :key="title">{{ title }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="mark in found.slice(0, shownRows)" :key="`${mark.kind} ${mark.id}`">
          <th scope="row">
            <button class="button small" :aria-pressed="mark === chosen" @click="$emit('pick', mark)">
              {{ mark.id }}
            </button>
          </th>
          <td :class="mark.tone">{{ mark.words }}</td>
          <td class="place">{{ placeWords(mark.from) }}</td>
          <td class="place">{{ chunkWords(mark.from) }}</td>
        </tr>
      </tbody>
    </table>
    <p v-if="!found.length && !playerRows.length" class="muted">Nothing found in this bucket.</p>
    <button v-if="unlisted" class="button" @click="shownRows += PAGE_ROWS">
      Show more ({{ unlisted }} left)
    </button>
  </div>
</template>

<style scoped>
.lists {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 14px;
  padding: 16px 20px;
  background: var(--surface-raised);
}

.chosen {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  gap: 2px 8px;
  min-height: 72px;
  overflow-wrap: anywhere;
}

.chosen p {
  grid-column: 1 / -1;
}

h2 {
  font-size: 20px;
  font-weight: 600;
}

h2 span {
  font-weight: 400;
}

a {
  color: inherit;
  text-decoration: none;
}

th,
td {
  padding: 4px 8px 4px 0;
}

tbody th,
tbody button {
  font-weight: 500;
  white-space: normal;
  overflow-wrap: anywhere;
}

.place {
  color: var(--text-muted);
  white-space: nowrap;
}

.trouble {
  color: var(--danger);
}
</style>
