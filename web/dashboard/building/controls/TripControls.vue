<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import type { Direction } from '../../../../machines/lift/cabinContext';
import type { Floor } from '../../../../machines/lift/shaft';
import { MAX_TRAVEL_MS, MIN_TRAVEL_MS } from '../../../../machines/protocol/command';
import type { ClientLift } from '../../../client/clientLift';
import { useCommands, type Confirmation, type Restrictions } from '../../shell/commands';
import ActionButton from '../details/ActionButton.vue';
import ConfirmDialog from '../details/ConfirmDialog.vue';
import { typedNumber } from '../details/typed';
import { useEntries } from './useEntries';

const { lift, restrictions } = defineProps<{ lift: ClientLift; restrictions: Restrictions }>();
const give = useCommands();

const VERBS = { goto: 'send', call: 'call', divert: 'divert', cancel: 'cancel the trip of' };

const { typed, errorId, error, input, complain, withFloor } = useEntries(() => lift, {
  floor: '',
  seconds: '10',
});
const question = shallowRef<Confirmation>();
const barred = computed(() => restrictions.operate);

const order = (kind: keyof typeof VERBS): void =>
  withFloor('floor', ({ floor, name }) =>
    give({ do: kind, lift: lift.id, floor }, `${VERBS[kind]} ${lift.id} to ${name}`),
  );

const timed = (kind: 'goto' | 'divert'): void =>
  withFloor('floor', ({ floor, name }) => {
    const travelMs = Math.round(typedNumber(typed.seconds) * 1000);
    if (travelMs >= MIN_TRAVEL_MS && travelMs <= MAX_TRAVEL_MS)
      void give({ do: kind, lift: lift.id, floor, travelMs }, `${VERBS[kind]} ${lift.id} to ${name}`);
    else complain('seconds', `A trip takes from ${MIN_TRAVEL_MS / 1000} to ${MAX_TRAVEL_MS / 1000} seconds.`);
  });

const halt = (kind: 'pause' | 'resume' | 'stop'): void =>
  void give({ do: kind, lift: lift.id }, `${kind} ${lift.id}`);

const putOut = (bank: string, direction: Direction): void =>
  withFloor('floor', ({ floor, name }) =>
    give(
      { do: 'cancelHall', bank, bucket: lift.bucket, floor, direction },
      `put out the ${direction} call at ${name}`,
    ),
  );

function askToTeleport({ floor, name }: Floor): void {
  question.value = {
    command: { do: 'teleport', lift: lift.id, floor },
    verb: 'Teleport',
    object: `${lift.id} to ${name}`,
    consequence:
      'The cabin jumps there as soon as its doors are shut. Its trip and all waiting floors are dropped.',
  };
}
</script>

<template>
  <div class="entry-row">
    <label>
      <span class="lead">Floor</span>
      <input
        v-model="typed.floor"
        v-bind="input('floor')"
        list="floor-names"
        placeholder="Which?"
        @keydown.enter="restrictions.request || order('goto')"
      />
    </label>
    <ActionButton class="primary" :barred="restrictions.request" @press="order('goto')">Go to</ActionButton>
    <ActionButton :barred="restrictions.request" @press="order('call')">Call</ActionButton>
    <ActionButton :barred @press="order('divert')">Divert</ActionButton>
    <ActionButton :barred @press="order('cancel')">Cancel</ActionButton>
  </div>
  <div class="entry-row">
    <label>
      <span class="lead">Seconds</span>
      <input
        v-model="typed.seconds"
        v-bind="input('seconds')"
        inputmode="decimal"
        @keydown.enter="barred || timed('goto')"
      />
    </label>
    <ActionButton :barred @press="timed('goto')">Timed trip</ActionButton>
    <ActionButton :barred @press="timed('divert')">Timed divert</ActionButton>
  </div>
  <p v-if="error" :id="errorId" class="entry-error" role="alert">{{ error.message }}</p>
  <div class="entry-row">
    <span class="lead">Cabin</span>
    <ActionButton :barred @press="halt('stop')">Stop</ActionButton>
    <ActionButton class="pause" :barred @press="halt(lift.operatorPaused ? 'resume' : 'pause')">
      {{ lift.operatorPaused ? 'Resume' : 'Pause' }}
    </ActionButton>
    <ActionButton :barred @press="give({ do: 'clear', lift: lift.id }, `clear the floors of ${lift.id}`)"
      >Clear floors</ActionButton
    >
    <ActionButton :barred @press="withFloor('floor', askToTeleport)">Teleport…</ActionButton>
  </div>
  <div v-if="lift.bank !== null" class="entry-row">
    <span class="lead">Hall</span>
    <ActionButton :barred @press="putOut(lift.bank, 'up')">Put out up call</ActionButton>
    <ActionButton :barred @press="putOut(lift.bank, 'down')">Put out down call</ActionButton>
  </div>
  <ConfirmDialog v-model="question" />
</template>

<style scoped>
.pause {
  min-width: 72px;
}
</style>
