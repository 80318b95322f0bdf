<script setup lang="ts">
import { useCommands } from '../../shell/commands';
import ActionButton from '../details/ActionButton.vue';

defineProps<{
  lift: string;
  label: string;
  command: 'power' | 'lock' | 'interaction' | 'holdDoors' | 'obstruct';
  isOn: boolean;
  barred: string | undefined;
}>();
const give = useCommands();
</script>

<template>
  <ActionButton
    role="switch"
    :aria-checked="isOn"
    :aria-label="label"
    :barred
    @press="
      give(
        { do: command, lift, value: !isOn },
        `switch ${isOn ? 'off' : 'on'} the ${label.toLowerCase()} of ${lift}`,
      )
    "
  >
    {{ label }}
  </ActionButton>
</template>
