<script setup lang="ts">
import { computed, watch } from 'vue';
import type { Client } from '../../client/api';
import { useCommands } from '../../dashboard/shell/commands';
import type { Subject } from '../../dashboard/subject';
import { subjectKey } from './feed';
import InspectorWorkbench from './InspectorWorkbench.vue';
import { useServerRecorder } from './serverRecorder';

const { client } = defineProps<{ client: Client }>();
const subject = defineModel<Subject>('subject');
const give = useCommands();
const { recorder, subjects, watched, selected } = useServerRecorder(client);

// An actor of a recording need not exist on this server, so it cannot live in the address alone.
watch(subject, (named) => (selected.value = named && subjectKey(named)), { immediate: true });
watch(selected, (id = '') => {
  const chosen = subjects.value.get(id);
  if (chosen && !(subject.value && subjectKey(subject.value) === id)) subject.value = chosen;
});

const unwatched = computed(() =>
  [...subjects.value]
    .filter(([id]) => !watched.value.includes(id))
    .map(([id, one]) => ({ id, name: one.id })),
);
</script>

<template>
  <InspectorWorkbench v-slot="{ state }" v-model:selected="selected" :recorder :give :unwatched>
    <p v-if="state === 'forbidden'" class="muted">Sign in as an operator to inspect this server.</p>
    <p v-else-if="subjects.size === 0" class="muted">There are no lifts or boxes to inspect yet.</p>
  </InspectorWorkbench>
</template>
