<script setup lang="ts">
import type { ClientLift } from '../../../client/clientLift';
import { useCommands, type Restrictions } from '../../shell/commands';
import ActionButton from '../details/ActionButton.vue';
import LiftSwitch from './LiftSwitch.vue';

defineProps<{ lift: ClientLift; restrictions: Restrictions }>();
const give = useCommands();
</script>

<template>
  <div class="entry-row">
    <LiftSwitch
      :lift="lift.id"
      label="Door hold"
      command="holdDoors"
      :is-on="lift.doorsHeld"
      :barred="restrictions.operate"
    />
    <LiftSwitch
      :lift="lift.id"
      label="Obstruction"
      command="obstruct"
      :is-on="lift.obstructed"
      :barred="restrictions.operate"
    />
    <ActionButton
      :barred="restrictions.request"
      @press="give({ do: 'closeDoors', lift: lift.id }, `close the doors of ${lift.id}`)"
      >Close doors</ActionButton
    >
  </div>
  <p class="entry-hint">
    A hold opens the doors at this stop or the next. An obstruction keeps open doors open, and never opens
    shut ones.
  </p>
</template>
