<script setup lang="ts">
import { shallowRef } from 'vue';
import type { Client } from '../../../client/api';
import type { ClientLift } from '../../../client/clientLift';
import { useCommands, type Confirmation } from '../../shell/commands';
import { carriedWords } from '../../words';
import ActionButton from '../details/ActionButton.vue';
import ConfirmDialog from '../details/ConfirmDialog.vue';
import LiftSwitch from './LiftSwitch.vue';
import { useEntries } from './useEntries';

const { client, lift } = defineProps<{ client: Client; lift: ClientLift; barred: string | undefined }>();
const give = useCommands();

const SWITCHES = [
  { label: 'Power', command: 'power', flag: 'powered' },
  { label: 'Lock', command: 'lock', flag: 'locked' },
  { label: 'Buttons', command: 'interaction', flag: 'interactionAllowed' },
] as const;

const { typed, errorId, error, input, withFloor } = useEntries(() => lift, { floor: '' });
const question = shallowRef<Confirmation>();

const lockFloor = (value: boolean): void =>
  withFloor('floor', ({ floor, name }) =>
    give(
      { do: 'lockFloor', lift: lift.id, floor, value },
      `${value ? 'lock' : 'unlock'} floor ${name} of ${lift.id}`,
    ),
  );

function askToRemove(): void {
  const boxes = carriedWords(client.compartments.all(), lift.id);
  question.value = {
    command: { do: 'remove', lift: lift.id },
    verb: 'Remove',
    object: lift.id,
    consequence: `The lift leaves the server${boxes ? ` with ${boxes}` : ''}, for every player. This cannot be undone.`,
  };
}
</script>

<template>
  <div class="entry-row">
    <label>
      <span class="lead">Floor</span>
      <input v-model="typed.floor" v-bind="input('floor')" list="floor-names" placeholder="Which?" />
    </label>
    <ActionButton :barred @press="lockFloor(true)">Lock floor</ActionButton>
    <ActionButton :barred @press="lockFloor(false)">Unlock floor</ActionButton>
  </div>
  <p v-if="error" :id="errorId" class="entry-error" role="alert">{{ error.message }}</p>
  <div class="entry-row">
    <span class="lead">Lift</span>
    <LiftSwitch
      v-for="{ label, command, flag } in SWITCHES"
      :key="command"
      :lift="lift.id"
      :label
      :command
      :is-on="lift.flags[flag]"
      :barred
    />
    <ActionButton class="danger" :barred @press="askToRemove">Remove…</ActionButton>
  </div>
  <ConfirmDialog v-model="question" />
</template>
