<script setup lang="ts">
import { computed, onActivated, shallowRef } from 'vue';
import { messageOf } from '../../../../machines/errors';
import type { Command } from '../../../../machines/protocol/command';
import type { Client } from '../../../client/api';
import type { ClientLift } from '../../../client/clientLift';
import { isScript, useLiveCharts } from '../../../workbench/charts/useLiveCharts';
import { useCommands } from '../../shell/commands';
import ActionButton from '../details/ActionButton.vue';
import { useEntries } from './useEntries';

type Signal = Extract<Command, { do: 'signal' }>['event'];

const { client, lift, barred } = defineProps<{
  client: Client;
  lift: ClientLift;
  barred: string | undefined;
}>();
const give = useCommands();
const { typed, errorId, error, input, complain } = useEntries(() => lift, { name: '', input: '', event: '' });

const MAX_OFFERS = 12;

const names = shallowRef<readonly string[]>([]);
const whyNone = shallowRef<string | undefined>('The scripts have not been listed yet.');

/** The server may reload its scripts at any time, so they are listed again before each choice. */
async function list(): Promise<void> {
  if (barred) return;
  const result = await client.scripts();
  if (result.ok) names.value = result.scripts;
  if (!names.value.includes(typed.name)) typed.name = names.value[0] ?? '';
  const reason = result.ok ? 'The server has no scripts. Give it some with --scripts.' : result.message;
  whyNone.value = names.value.length > 0 ? undefined : reason;
}
onActivated(list);

const views = useLiveCharts(
  () => client,
  () => ({ kind: 'lift', id: lift.id }),
);

/** The events of its own that the script's active states name. */
const offers = computed(() => {
  const view = views.value.find(isScript);
  if (!view?.chart || view.isDone) return [];
  const events = view.chart.transitions
    .filter(({ source, trigger }) => trigger.kind === 'event' && view.active.includes(source))
    .map(({ event }) => event)
    .filter((event) => !/^(lift|xstate)\.|\*$/.test(event));
  return [...new Set(events)].slice(0, MAX_OFFERS);
});

const needsScript = computed(() => barred ?? (lift.script ? undefined : 'The lift runs no script.'));

function withJson(field: 'input' | 'event', act: (value: unknown) => void): void {
  let value: unknown;
  try {
    value = JSON.parse(typed[field]);
  } catch (fault) {
    complain(field, `The ${field} is not JSON: ${messageOf(fault)}`);
    return;
  }
  act(value);
}

function run(): void {
  const { name } = typed;
  const start = (value?: unknown): void =>
    void give({ do: 'script', lift: lift.id, name, input: value }, `run ${name} on ${lift.id}`);
  if (typed.input.trim()) withJson('input', start);
  else start();
}

function signal(event: Signal): void {
  const type = typeof event === 'string' ? event : event.type;
  void give({ do: 'signal', lift: lift.id, event }, `send ${type} to ${lift.id}`);
}

function sendTyped(): void {
  const text = typed.event.trim();
  if (!text) complain('event', 'Give an event’s type first, or the whole event as JSON.');
  else if (!/^[{["]/.test(text)) signal(text);
  else
    withJson('event', (event) => {
      if (typeof event === 'string' || typeof (event as { type?: unknown }).type === 'string')
        signal(event as Signal);
      else complain('event', 'The event needs a type, as in {"type": "OPEN"}.');
    });
}
</script>

<template>
  <div class="entry-row">
    <select v-model="typed.name" class="entry" aria-label="Script to run" @focus="list">
      <option v-if="names.length === 0" value="">None</option>
      <option v-for="name in names" :key="name" :value="name">{{ name }}</option>
    </select>
    <input
      v-model="typed.input"
      v-bind="input('input')"
      aria-label="Input, as JSON"
      placeholder="Input, as JSON"
      @keydown.enter="barred || whyNone || run()"
    />
    <ActionButton :barred="barred ?? whyNone" @press="run">Run</ActionButton>
    <ActionButton
      :barred="needsScript"
      @press="give({ do: 'script', lift: lift.id, name: null }, `end the script of ${lift.id}`)"
      >End</ActionButton
    >
  </div>
  <div class="entry-row">
    <input
      v-model="typed.event"
      v-bind="input('event')"
      aria-label="Signal"
      placeholder="A signal’s type, or JSON"
      @keydown.enter="needsScript || sendTyped()"
    />
    <ActionButton :barred="needsScript" @press="sendTyped">Send</ActionButton>
  </div>
  <div v-if="offers.length > 0" class="entry-row" role="group" aria-label="Signals that it handles now">
    <ActionButton v-for="type in offers" :key="type" class="truncate" :barred @press="signal(type)">
      {{ type }}
    </ActionButton>
  </div>
  <p v-if="error" :id="errorId" class="entry-error" role="alert">{{ error.message }}</p>
  <p v-else-if="whyNone && !barred" class="entry-hint">{{ whyNone }}</p>
</template>

<style scoped>
select {
  max-width: 140px;
}

input {
  flex: 1 1 0;
}
</style>
