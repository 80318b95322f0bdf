<script setup lang="ts">
import { shallowRef, watch } from 'vue';
import type { Client } from '../../client/api';
import { monotonicClock } from '../../client/connect';
import type { Subject } from '../subject';
import { announceArrivals } from './arrivals';

const { client, subject } = defineProps<{ client: Client | undefined; subject: Subject | undefined }>();

/** The count makes a new element, so that the same words twice are spoken twice. */
const latest = shallowRef({ count: 0, words: '' });
const say = (words: string): void => void (latest.value = { count: latest.value.count + 1, words });
const chosenId = (): string | undefined => (subject?.kind === 'lift' ? subject.id : undefined);

watch(
  () => client,
  (current, _previous, onCleanup) => {
    if (current) onCleanup(announceArrivals(current, monotonicClock, chosenId, say));
  },
  { immediate: true },
);
</script>

<template>
  <div class="visually-hidden" role="log" aria-live="polite" aria-label="Arrivals">
    <p :key="latest.count">{{ latest.words }}</p>
  </div>
</template>
