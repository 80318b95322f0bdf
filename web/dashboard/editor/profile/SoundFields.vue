<script setup lang="ts">
import { SOUND_NAMES, type Profile } from '../../../../machines/lift/profile';
import { checkProfile, within } from '../draft/check';
import type { Field } from '../fields/field';
import FieldGroup from '../fields/FieldGroup.vue';
import FoldedBlock from '../FoldedBlock.vue';

defineProps<{ profile: Profile }>();
defineEmits<{ edit: [profile: Profile] }>();

const FIELDS = SOUND_NAMES.map((name): Field => {
  const words = name.replace(/[A-Z]/g, ' $&').toLowerCase();
  return {
    path: ['sounds', name],
    label: `${words.charAt(0).toUpperCase()}${words.slice(1)} sound`,
    kind: 'text',
    usual: 'built in',
  };
});
</script>

<template>
  <FoldedBlock title="Sounds" :faulty="within(checkProfile(profile).problems, 'sounds').length > 0">
    <p class="hint">
      Audio files, such as sounds/bell.wav. The server offers only those that its building file names, so
      download the draft and serve it to hear a new one.
    </p>
    <div class="fields">
      <FieldGroup
        :entry="profile"
        :fields="FIELDS"
        :problems="checkProfile(profile).problems"
        @edit="$emit('edit', $event)"
      />
    </div>
  </FoldedBlock>
</template>

<style scoped>
.fields {
  grid-template-columns: repeat(2, minmax(0, 1fr));
}
</style>
