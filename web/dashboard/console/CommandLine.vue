<script setup lang="ts">
import { computed, shallowRef, useTemplateRef, watch } from 'vue';
import { commandNamed, usageOf } from '../../../machines/protocol/console/commands';
import { complete, type Completion, type Known } from '../../../machines/protocol/console/complete';
import { LineHistory } from './history';

const MAX_OFFERED = 50;

const { known } = defineProps<{ known: () => Known }>();
const emit = defineEmits<{ run: [line: string] }>();

const history = new LineHistory();
const list = useTemplateRef('list');
const line = shallowRef('');
const offered = shallowRef<readonly Completion[]>([]);
const active = shallowRef(-1);
const command = computed(() => commandNamed(line.value.trim().split(/\s/)[0] ?? ''));

function show(text: string, withOffers: boolean): void {
  line.value = text;
  offered.value = withOffers && text.trim() ? complete(text, known()).slice(0, MAX_OFFERED) : [];
  active.value = -1;
}

function submit(): void {
  const text = line.value.trim();
  if (!text) return;
  history.add(text);
  show('', false);
  emit('run', text);
}

/** Says whether the key was used. Tab is used only while offers show, so it can always leave the field. */
function press({ key, shiftKey }: KeyboardEvent): boolean {
  const count = offered.value.length;
  const chosen = offered.value[key === 'Tab' ? Math.max(active.value, 0) : active.value];
  if (chosen && (key === 'Enter' || (key === 'Tab' && !shiftKey))) show(chosen.line, true);
  else if (key === 'Escape' && count) show(line.value, false);
  else if (key === 'ArrowDown' && count) active.value = (active.value + 1) % count;
  else if (key === 'ArrowUp' && count) active.value = (active.value > 0 ? active.value : count) - 1;
  else if (key === 'ArrowUp' || key === 'ArrowDown')
    show(history.walk(key === 'ArrowUp' ? 1 : -1, line.value), false);
  else return false;
  return true;
}

function onKeydown(event: KeyboardEvent): void {
  if (!event.isComposing && press(event)) event.preventDefault();
}

watch(active, (index) => list.value?.children[index]?.scrollIntoView({ block: 'nearest' }));
</script>

<template>
  <form @submit.prevent="submit">
    <ul v-show="offered.length" id="offers" ref="list" role="listbox" aria-label="Completions" tabindex="-1">
      <li
        v-for="(offer, index) in offered"
        :id="`offer-${index}`"
        :key="offer.word"
        role="option"
        :aria-selected="index === active"
        @mousedown.prevent="show(offer.line, true)"
      >
        <code>{{ offer.word }}</code> <span class="muted">{{ offer.description }}</span>
      </li>
    </ul>
    <input
      :value="line"
      role="combobox"
      aria-label="Command"
      aria-autocomplete="list"
      aria-controls="offers"
      aria-describedby="command-hint"
      :aria-expanded="offered.length > 0"
      :aria-activedescendant="active < 0 ? undefined : `offer-${active}`"
      placeholder="Type a command, or help"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      @input="show(($event.target as HTMLInputElement).value, true)"
      @keydown="onKeydown"
      @blur="show(line, false)"
    />
    <button class="button primary">Run</button>
    <p id="command-hint" class="muted">
      <code v-if="command">{{ usageOf(command) }}</code>
      <template v-else>Tab completes, Esc closes the list, ↑ and ↓ recall lines.</template>
    </p>
  </form>
</template>

<style scoped>
form {
  position: relative;
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 6px 8px;
  padding: 12px 20px 10px;
  border-top: 1px solid var(--line);
  background: var(--surface-raised);
}

input,
code {
  font-family: var(--font-mono);
}

p {
  grid-column: 1 / -1;
  min-height: 18px;
  font-size: 12px;
}

ul {
  position: absolute;
  inset: auto 20px calc(100% - 6px);
  max-height: min(300px, 36dvh);
  margin: 0;
  padding: 4px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
  font-size: 13px;
}

li {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 12px;
  padding: 4px 8px;
  border-radius: 6px;
  cursor: pointer;
}

li code {
  min-width: 22ch;
}

li span {
  flex: 1 1 24ch;
}

li:hover,
li[aria-selected='true'] {
  background: var(--accent-soft);
}

li[aria-selected='true'] {
  outline: 1px solid var(--accent);
}
</style>
