<script setup lang="ts">
import { computed } from 'vue';
import { may, MAY_OPERATE } from '../../../machines/protocol/identity';
import type { Client } from '../../client/api';
import { useRoster } from '../lifts/useRoster';
import type { Subject } from '../subject';
import TrafficDesk from './TrafficDesk.vue';

const { client } = defineProps<{ client: Client }>();
const subject = defineModel<Subject>('subject');
const roster = useRoster(() => client);
const cars = computed(() => roster.value.lifts.filter(({ bank }) => bank !== null));
</script>

<template>
  <p v-if="!may(client.identity, MAY_OPERATE)" class="barred muted">
    Traffic puts simulated passengers in the real lifts, so only an operator may run it. Sign in as one.
  </p>
  <p v-else-if="cars.length === 0" class="barred muted">
    Traffic needs a bank, and this building has none. Give the lifts that share hall buttons the same bank, in
    the Editor or in the building file.
  </p>
  <TrafficDesk v-else v-model:subject="subject" :client :cars />
</template>

<style scoped>
.barred {
  place-self: center;
  max-width: 520px;
  padding: 24px;
  text-align: center;
}
</style>
