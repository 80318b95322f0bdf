<script setup lang="ts">
import { MAX_LEASE_MS } from '../../../../machines/protocol/command';
import type { ClientLift } from '../../../client/clientLift';
import { useCommands } from '../../shell/commands';
import { SERVICE_WORDS } from '../../words';
import ActionButton from '../details/ActionButton.vue';
import { typedNumber } from '../details/typed';
import { useEntries } from './useEntries';

const { lift } = defineProps<{ lift: ClientLift; barred: string | undefined }>();
const give = useCommands();

const CHOICES = ['normal', 'independent', 'firefighter', 'out_of_service'] as const;

const { typed, errorId, error, input, complain } = useEntries(() => lift, { holder: '', seconds: '60' });

/** With no name typed, it renews the present holder's lease. */
function reserve(): void {
  const holder = typed.holder.trim() || lift.holder;
  const leaseMs = Math.round(typedNumber(typed.seconds) * 1000);
  if (holder === null) complain('holder', 'Give a player’s id or a scope’s name first.');
  else if (leaseMs >= 1000 && leaseMs <= MAX_LEASE_MS)
    void give({ do: 'reserve', lift: lift.id, holder, leaseMs }, `reserve ${lift.id} for ${holder}`);
  else complain('seconds', `A lease lasts from 1 to ${MAX_LEASE_MS / 1000} seconds.`);
}

function release(): void {
  if (lift.holder !== null)
    void give({ do: 'release', lift: lift.id, holder: lift.holder }, `release ${lift.id}`);
}
</script>

<template>
  <div class="entry-row">
    <ActionButton
      v-for="value in CHOICES"
      :key="value"
      :aria-pressed="lift.service === value"
      :barred
      @press="give({ do: 'service', lift: lift.id, value }, `set ${lift.id} to “${SERVICE_WORDS[value]}”`)"
    >
      {{ SERVICE_WORDS[value] }}
    </ActionButton>
  </div>
  <div class="entry-row">
    <label>
      <span class="lead">Holder</span>
      <input
        v-model="typed.holder"
        v-bind="input('holder')"
        :placeholder="lift.holder ?? 'Id or name'"
        @keydown.enter="barred || reserve()"
      />
    </label>
    <ActionButton :barred @press="reserve">Reserve</ActionButton>
    <ActionButton
      :barred="barred ?? (lift.holder === null ? 'The lift is not reserved.' : undefined)"
      @press="release"
      >Release</ActionButton
    >
  </div>
  <div class="entry-row">
    <label>
      <span class="lead">Lease</span>
      <input
        v-model="typed.seconds"
        v-bind="input('seconds')"
        inputmode="decimal"
        @keydown.enter="barred || reserve()"
      />
      seconds
    </label>
  </div>
  <p v-if="error" :id="errorId" class="entry-error" role="alert">{{ error.message }}</p>
</template>

<style scoped>
.button[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-soft);
}
</style>
