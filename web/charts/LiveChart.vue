<script setup lang="ts">
import type { Subject } from '../../machines/protocol/messages';
import type { Client } from '../client/api';
import StateChart from './StateChart.vue';
import { useLiveChart } from './useLiveChart';

const { client, subject } = defineProps<{ client: Client; subject: Subject }>();

const view = useLiveChart(
  () => client,
  () => subject,
);
</script>

<template>
  <div class="live-chart">
    <StateChart :layout="view.layout" :active="view.active" :transitions="view.transitions" />
  </div>
</template>

<style scoped>
.live-chart {
  display: flex;
  align-items: center;
  width: 100%;
  height: 100%;
  min-height: 0;
}
</style>
