<script setup lang="ts">
import { computed } from 'vue';
import { counted, listOf } from '../../../../machines/building/reader/wording';
import { may, MAY_OPERATE } from '../../../../machines/protocol/identity';
import type { Client } from '../../../client/api';
import type { DrawnIds } from '../../../vue/useFrame';
import ActionButton from '../details/ActionButton.vue';
import { useLife } from './useLife';

const { client, drawn } = defineProps<{ client: Client; drawn: DrawnIds }>();
const { bank, driven, isPending, fault, readTraffic, start, stop } = useLife(client);

const barred = may(client.identity, MAY_OPERATE)
  ? undefined
  : 'Sign in as an operator to set the lifts going.';
if (!barred) void readTraffic();

const running = computed(() => {
  const { lifts = [], box } = driven.value ?? {};
  return [
    bank.value !== undefined && `passengers in the bank ${bank.value}`,
    lifts.length > 0 &&
      `trips for ${lifts.length > 2 ? counted(lifts.length, 'lift') : listOf(lifts, 'and')}`,
    box !== undefined && `the box ${box}`,
  ].filter((part) => part !== false);
});
const words = computed(() => {
  if (running.value.length > 0) return `Running: ${running.value.join('; ')}.`;
  return isPending.value ? 'Starting…' : 'Keeps these lifts busy with simulated passengers and trips.';
});

/** The second click of a double click would undo the first. */
function dropRepeat(click: MouseEvent): void {
  if (click.detail > 1) click.stopPropagation();
}
</script>

<template>
  <div class="life" role="group" aria-label="Simulated activity" @click.capture="dropRepeat">
    <ActionButton
      :class="{ primary: !barred && running.length === 0 }"
      :barred
      @press="running.length > 0 ? stop() : start(drawn)"
    >
      {{ running.length > 0 ? 'Let it rest' : 'Bring it to life' }}
    </ActionButton>
    <p aria-live="polite">
      {{ barred ?? words }} <span v-if="fault" class="fault">{{ fault }}</span>
    </p>
  </div>
</template>

<style scoped>
.life {
  display: flex;
  align-items: center;
  gap: 12px;
  padding: 6px 20px;
  border-bottom: 1px solid var(--line);
  font-size: 12.5px;
  overflow-wrap: anywhere;
}

p {
  color: var(--text-muted);
}

.button {
  flex: none;
}

.fault {
  color: var(--warn);
}
</style>
