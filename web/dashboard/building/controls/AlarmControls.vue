<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { Floor } from '../../../../machines/lift/shaft';
import type { Command } from '../../../../machines/protocol/command';
import type { Client } from '../../../client/api';
import type { ClientLift } from '../../../client/clientLift';
import type { Confirmation } from '../../shell/commands';
import ActionButton from '../details/ActionButton.vue';
import ConfirmDialog from '../details/ConfirmDialog.vue';
import { alarmsFor } from './alarms';
import { useEntries } from './useEntries';

const { client, lift } = defineProps<{ client: Client; lift: ClientLift; barred: string | undefined }>();

const { typed, errorId, error, input, withFloor } = useEntries(() => lift, { floor: '' });
const question = shallowRef<Confirmation>();
const reach = shallowRef<'lift' | 'bank' | 'building'>('lift');
watch(
  () => lift.bank === null && reach.value === 'bank',
  (hasNoBank) => hasNoBank && (reach.value = 'lift'),
);
const place = computed(
  () => ({ lift: `lift ${lift.id}`, bank: `bank ${lift.bank}`, building: 'the whole building' })[reach.value],
);

function commandsFor(order: { value: boolean; floor?: number }): Command[] {
  if (reach.value === 'lift') return [{ do: 'alarm', lift: lift.id, ...order }];
  return alarmsFor(reach.value === 'bank' ? [lift] : client.lifts.all(), order);
}

function askToRaise(to?: Floor): void {
  question.value = {
    command: commandsFor({ value: true, ...(to && { floor: to.floor }) }),
    verb: 'Raise',
    object: `the fire alarm of ${place.value}`,
    consequence: `Each car in service drops its calls, goes straight to ${to ? `floor ${to.name}` : 'its recall floor'} and stays there with its doors open until the alarm ends.`,
  };
}

/** The whole building has no floor in common. */
function raise(): void {
  if (reach.value === 'building' || typed.floor.trim() === '') askToRaise();
  else withFloor('floor', askToRaise);
}

function askToEnd(): void {
  question.value = {
    command: commandsFor({ value: false }),
    verb: 'End',
    object: `the fire alarm of ${place.value}`,
    consequence:
      'Recalled cars go back to normal service. Those with firefighters or out of service stay as they are.',
  };
}
</script>

<template>
  <div class="entry-row">
    <span class="lead" aria-hidden="true">For</span>
    <select v-model="reach" class="entry reach" aria-label="Alarm for">
      <option value="lift">Lift {{ lift.id }}</option>
      <option v-if="lift.bank !== null" value="bank">Bank {{ lift.bank }}</option>
      <option value="building">The whole building</option>
    </select>
    <label v-if="reach !== 'building'">
      Recall to
      <input v-model="typed.floor" v-bind="input('floor')" list="floor-names" placeholder="Usual" />
    </label>
  </div>
  <p v-if="error" :id="errorId" class="entry-error" role="alert">{{ error.message }}</p>
  <div class="entry-row">
    <span class="lead" />
    <ActionButton class="danger" :barred @press="raise">Raise alarm…</ActionButton>
    <ActionButton :barred @press="askToEnd">End alarm…</ActionButton>
  </div>
  <ConfirmDialog v-model="question" />
</template>

<style scoped>
.reach {
  width: 170px;
}
</style>
