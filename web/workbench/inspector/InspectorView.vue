<script lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { History } from '../../../machines/workbench/inspection/history';
import type { Client } from '../../client/api';
import type { Subject } from '../../dashboard/subject';
import { useFrame } from '../../vue/useFrame';
import { chartsAbove, clientFeed, EVERY_RIDER, MAX_WATCHED, subjectKey } from './feed';
import InspectorWorkbench from './InspectorWorkbench.vue';
import { watchList } from './tracks';

/** A visit to another view pauses the recording, and loses none of it. */
const histories = new WeakMap<Client, History>();
</script>

<script setup lang="ts">
const { client } = defineProps<{ client: Client }>();
const subject = defineModel<Subject>('subject');

const history = histories.get(client) ?? new History();
histories.set(client, history);

const frame = useFrame(() => client);
const subjects = computed<Map<string, Subject>>((previous) => {
  const all = [
    ...frame.value.lifts.map(({ id }): Subject => ({ kind: 'lift', id })),
    ...frame.value.compartments.map(({ id }): Subject => ({ kind: 'compartment', id })),
  ];
  const same = previous?.size === all.length && all.every((one) => previous.has(subjectKey(one)));
  return same ? previous : new Map(all.map((one) => [subjectKey(one), one]));
});

/** An actor of a recording need not exist on this server, so it cannot live in the address alone. */
const selected = shallowRef<string>();
watch(subject, (named) => (selected.value = named && subjectKey(named)), { immediate: true });
watch(selected, (id = '') => {
  const chosen = subjects.value.get(id);
  if (chosen && !(subject.value && subjectKey(subject.value) === id)) subject.value = chosen;
});

const watched = computed<readonly string[]>((previous) =>
  watchList([...subjects.value.keys()], previous ?? [], selected.value, MAX_WATCHED),
);
const feed = computed(() => {
  const entities = watched.value.flatMap((id) => subjects.value.get(id) ?? []);
  const charts = entities.flatMap(({ kind, id }) => (kind === 'lift' ? chartsAbove(id) : []));
  return clientFeed(client, [...entities, ...charts, EVERY_RIDER]);
});
const unwatched = computed(() =>
  [...subjects.value]
    .filter(([id]) => !watched.value.includes(id))
    .map(([id, one]) => ({ id, name: one.id })),
);

// What is no longer watched would seem to stand still for ever.
watch(watched, (now, before) => {
  for (const id of before.filter((one) => !now.includes(one))) {
    for (const actor of history.familyOf(id)) {
      if (subjects.value.has(id)) history.forget(actor);
      else history.add({ type: 'stop', actor, at: client.now() });
    }
  }
});
</script>

<template>
  <InspectorWorkbench v-slot="{ state }" v-model:selected="selected" :feed :history :unwatched>
    <p v-if="state === 'forbidden'" class="muted">Sign in as an operator to inspect this server.</p>
    <p v-else-if="subjects.size === 0" class="muted">There are no lifts or boxes to inspect yet.</p>
  </InspectorWorkbench>
</template>
