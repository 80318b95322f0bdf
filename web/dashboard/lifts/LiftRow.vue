<script setup lang="ts">
import { computed } from 'vue';
import type { Client } from '../../client/api';
import { useLift } from '../../vue/useLifts';
import { formatHash } from '../shell/address';
import { decimal, floorName, liftNotes, liftWords, scriptWords } from '../words';
import { isStuck } from './filters';

const { client, id } = defineProps<{ client: Client; id: string; selected: boolean }>();
const lift = useLift(
  () => client,
  () => id,
);
const href = computed(() => formatHash({ view: 'building', subject: { kind: 'lift', id } }));

/** Slides a mark that is as wide as the track, so that motion needs no new layout. */
function along(height: number): { transform: string } {
  const floors = lift.value?.floors ?? [];
  const [low, high] = [floors[0]?.height ?? 0, floors.at(-1)?.height ?? 0];
  return { transform: `translateX(${(((height - low) / (high - low || 1)) * 100).toFixed(1)}%)` };
}
const target = computed(() => lift.value?.floors.find(({ floor }) => floor === lift.value?.targetFloor));
</script>

<template>
  <a
    v-if="lift"
    class="row"
    :class="{ stuck: isStuck(lift) }"
    :href
    :data-lift="id"
    :aria-current="selected || undefined"
  >
    <strong class="truncate">{{ id }}</strong>
    <span class="state truncate" :title="liftNotes(lift).join(' · ')">
      <span v-for="warning in liftNotes(lift)" :key="warning" class="warning">{{ warning }}</span>
      <span :class="lift.state">{{ liftWords(lift) }}</span>
      <span v-if="lift.script" class="script" :title="`Script ${scriptWords(lift)}`">{{
        scriptWords(lift)
      }}</span>
    </span>
    <span class="bucket"><span class="word">Bucket </span>{{ lift.bucket }}</span>
    <span class="floor truncate"
      ><span class="word">Floor </span>{{ floorName(lift, lift.activeFloor) }}</span
    >
    <span class="track" aria-hidden="true">
      <span v-if="target" class="target" :style="along(target.height)" />
      <span class="cabin" :class="{ busy: lift.state !== 'idle' }" :style="along(lift.shownHeight)" />
    </span>
    <span class="speed" aria-hidden="true">{{ decimal(Math.abs(lift.speed), 1) }} m/s</span>
  </a>
</template>

<style scoped>
.row {
  display: grid;
  grid-template-columns: var(--columns);
  align-items: center;
  gap: 0 16px;
  height: 100%;
  padding: 0 var(--gutter);
  border-bottom: 1px solid var(--line);
  outline-offset: -2px;
  color: var(--text-muted);
  font-size: 13px;
  font-variant-numeric: tabular-nums;
  text-decoration: none;
  contain: strict;
}

.row:hover,
.row[aria-current] {
  background: var(--surface-raised);
}

.row.stuck {
  background: color-mix(in srgb, var(--warn) 7%, var(--surface-raised));
  box-shadow: inset 4px 0 var(--warn);
}

strong {
  color: var(--text);
  font-weight: 600;
}

.moving,
.opening,
.open,
.closing {
  color: var(--text);
}

.warning,
.paused {
  margin-right: 10px;
  color: var(--warn);
  font-weight: 600;
}

.script {
  margin-left: 10px;
  font-style: italic;
}

.speed {
  text-align: right;
}

.track {
  position: relative;
  height: 2px;
  margin-inline: 5px;
  background: var(--line);
}

.track > span {
  position: absolute;
  inset: -6px 0;
  pointer-events: none;
}

.track > ::before {
  position: absolute;
  inset: 0 auto 0 -5px;
  width: 10px;
  border: 1px solid var(--line-strong);
  border-radius: 3px;
  content: '';
}

.cabin {
  will-change: transform;
}

.cabin::before {
  background: var(--line-strong);
}

.track > .busy::before {
  border-color: var(--accent);
  background: var(--lamp);
}

@media (min-width: 761px) {
  /* The column's heading says it to the eye. */
  .word {
    position: absolute;
    clip-path: inset(50%);
  }
}

@media (max-width: 760px) {
  .row {
    grid-template: 'id bucket' 'state track' / minmax(0, 1fr) 96px;
    align-content: center;
  }

  .state {
    grid-area: state;
  }

  .bucket {
    grid-area: bucket;
    font-size: 11.5px;
    text-align: right;
  }

  .floor,
  .speed {
    display: none;
  }
}
</style>
