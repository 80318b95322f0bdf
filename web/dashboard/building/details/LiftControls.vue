<script setup lang="ts">
import { shallowRef, useTemplateRef, watch } from 'vue';
import type { Floor } from '../../../../machines/lift/shaft';
import { MAX_TRAVEL_MS, MIN_TRAVEL_MS } from '../../../../machines/protocol/command';
import type { ClientLift } from '../../../client/clientLift';
import { useCommands, type Restrictions, type Confirmation } from '../../shell/commands';
import ActionButton from './ActionButton.vue';
import ConfirmDialog from './ConfirmDialog.vue';
import { typedFloor, typedNumber } from './typed';
import './fields.css';

const { lift, restrictions } = defineProps<{ lift: ClientLift; restrictions: Restrictions }>();
const give = useCommands();

const SWITCHES = [
  { label: 'Power', command: 'power', flag: 'powered' },
  { label: 'Lock', command: 'lock', flag: 'locked' },
  { label: 'Buttons', command: 'interaction', flag: 'interactionAllowed' },
] as const;
const VERBS = { goto: 'send', call: 'call', cancel: 'cancel the trip of' };

const inputs = {
  floor: useTemplateRef<HTMLElement>('floor'),
  seconds: useTemplateRef<HTMLElement>('seconds'),
};
const floorText = shallowRef('');
const secondsText = shallowRef('10');
const error = shallowRef<{ field: keyof typeof inputs; message: string }>();
const question = shallowRef<Confirmation>();
watch([floorText, secondsText, () => lift.id], () => (error.value = undefined));

function complain(field: keyof typeof inputs, message: string): void {
  error.value = { field, message };
  inputs[field].value?.focus();
}

function withFloor(act: (floor: Floor) => void): void {
  const text = floorText.value.trim();
  const floor = typedFloor(lift.floors, text);
  if (floor) act(floor);
  else
    complain('floor', text ? `${lift.id} has no floor “${text}”.` : 'Give a floor’s number or name first.');
}

const order = (kind: keyof typeof VERBS): void =>
  withFloor(
    ({ floor, name }) =>
      void give({ do: kind, lift: lift.id, floor }, `${VERBS[kind]} ${lift.id} to ${name}`),
  );

function timedTrip({ floor, name }: Floor): void {
  const travelMs = Math.round(typedNumber(secondsText.value) * 1000);
  if (travelMs >= MIN_TRAVEL_MS && travelMs <= MAX_TRAVEL_MS)
    void give({ do: 'goto', lift: lift.id, floor, travelMs }, `send ${lift.id} to ${name}`);
  else complain('seconds', `A trip takes from ${MIN_TRAVEL_MS / 1000} to ${MAX_TRAVEL_MS / 1000} seconds.`);
}

function askToTeleport({ floor, name }: Floor): void {
  question.value = {
    command: { do: 'teleport', lift: lift.id, floor },
    verb: 'Teleport',
    object: `${lift.id} to ${name}`,
    consequence:
      'The cabin jumps there as soon as its doors are shut. Its trip and all waiting floors are dropped.',
  };
}

function askToRemove(): void {
  question.value = {
    command: { do: 'remove', lift: lift.id },
    verb: 'Remove',
    object: lift.id,
    consequence: 'The lift leaves the server, for every player. This cannot be undone.',
  };
}
</script>

<template>
  <div class="controls">
    <div>
      <h2 class="caption truncate">Operate {{ lift.id }}</h2>
      <p v-if="restrictions.operate" class="entry-hint">{{ restrictions.operate }}</p>
    </div>
    <div class="entry-row" role="group" aria-label="Trips">
      <label>
        <span>Floor</span>
        <input
          ref="floor"
          v-model="floorText"
          class="entry floor"
          list="floor-names"
          placeholder="Name or no."
          autocomplete="off"
          :aria-invalid="error?.field === 'floor'"
          aria-describedby="trip-error"
          @keydown.enter="restrictions.request || order('goto')"
        />
      </label>
      <datalist id="floor-names" v-memo="[lift.floors]">
        <option v-for="{ floor, name } in lift.floors" :key="floor" :value="name" />
      </datalist>
      <ActionButton class="primary" :barred="restrictions.request" @press="order('goto')">Go to</ActionButton>
      <ActionButton :barred="restrictions.request" @press="order('call')">Call</ActionButton>
      <ActionButton :barred="restrictions.operate" @press="order('cancel')">Cancel</ActionButton>
    </div>
    <div class="entry-row">
      <label>
        <span>Seconds</span>
        <input
          ref="seconds"
          v-model="secondsText"
          class="entry floor"
          inputmode="decimal"
          :aria-invalid="error?.field === 'seconds'"
          aria-describedby="trip-error"
          @keydown.enter="restrictions.operate || withFloor(timedTrip)"
        />
      </label>
      <ActionButton :barred="restrictions.operate" @press="withFloor(timedTrip)">Timed trip</ActionButton>
      <ActionButton :barred="restrictions.operate" @press="withFloor(askToTeleport)">Teleport…</ActionButton>
    </div>
    <p v-if="error" id="trip-error" class="entry-error" role="alert">{{ error.message }}</p>
    <div class="entry-row" role="group" aria-label="Service">
      <ActionButton
        class="pause"
        :barred="restrictions.operate"
        @press="
          give(
            { do: lift.operatorPaused ? 'resume' : 'pause', lift: lift.id },
            `${lift.operatorPaused ? 'resume' : 'pause'} ${lift.id}`,
          )
        "
      >
        {{ lift.operatorPaused ? 'Resume' : 'Pause' }}
      </ActionButton>
      <ActionButton
        v-for="{ label, command, flag } in SWITCHES"
        :key="command"
        role="switch"
        :aria-checked="lift.flags[flag]"
        :aria-label="label"
        :barred="restrictions.operate"
        @press="
          give(
            { do: command, lift: lift.id, value: !lift.flags[flag] },
            `switch the ${label.toLowerCase()} of ${lift.id}`,
          )
        "
      >
        {{ label }}
      </ActionButton>
      <ActionButton class="danger" :barred="restrictions.operate" @press="askToRemove">Remove…</ActionButton>
    </div>
    <ConfirmDialog v-model="question" />
  </div>
</template>

<style scoped>
.controls {
  display: grid;
  flex: 0 1 420px;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 7px;
  min-width: 0;
}

label span {
  width: 54px;
}

.floor {
  width: 116px;
}

.pause {
  min-width: 72px;
}

@media (max-width: 420px) {
  .floor {
    width: 92px;
  }
}
</style>
