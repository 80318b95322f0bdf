<script setup lang="ts">
import type { Profile } from '../../../../machines/lift/profile';
import { checkProfile, messageOf, within } from '../draft/check';
import { LABELS } from '../fields/labels';
import NumberField from '../NumberField.vue';

defineProps<{ profile: Profile }>();
defineEmits<{ tune: [change: Partial<Profile>] }>();

const SWITCHES = [
  { key: 'doorSensor', label: 'Doorway sensor' },
  { key: 'holdOnOverload', label: 'Hold on overload' },
] as const;
</script>

<template>
  <div class="safety">
    <div class="switches">
      <label v-for="{ key, label } in SWITCHES" :key>
        <input
          type="checkbox"
          :data-field="key"
          :checked="profile[key]"
          @change="$emit('tune', { [key]: profile[key] ? undefined : true })"
        />
        {{ label }}
      </label>
    </div>
    <NumberField
      :label="LABELS.doorNudgeMs"
      data-field="doorNudgeMs"
      unit="ms"
      optional
      placeholder="never"
      :value="profile.doorNudgeMs"
      :problem="messageOf(within(checkProfile(profile).problems, 'doorNudgeMs'))"
      @set="$emit('tune', { doorNudgeMs: $event })"
      @clear="$emit('tune', { doorNudgeMs: undefined })"
    />
  </div>
</template>

<style scoped>
.safety {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  align-items: end;
  gap: 4px 12px;
}

.switches label {
  display: flex;
  align-items: center;
  gap: 4px;
  min-height: 24px;
}

[type='checkbox'] {
  accent-color: var(--accent);
}
</style>
