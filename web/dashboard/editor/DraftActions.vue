<script setup lang="ts">
import { computed, shallowRef, useId, useTemplateRef, watch } from 'vue';
import { parseBuilding } from '../../../machines/building/parseBuilding';
import { checkFileSize, DEFAULT_MAX_FILE_BYTES } from '../../../machines/building/reader/limits';
import { formatWarning } from '../../../machines/building/reader/problem';
import { messageOf } from '../../../machines/errors';
import { may, MAY_OPERATE } from '../../../machines/protocol/identity';
import type { Client } from '../../client/api';
import { download } from '../../workbench/download';
import { writeDraft } from './draft/check';
import { draftOf, profileNameOf } from './draft/draft';
import type { Editor } from './draft/editor';

const { editor, client } = defineProps<{ editor: Editor; client: Client }>();
defineEmits<{ show: [lift: string] }>();
const { history, draft, changeCount, faults, isSound, isApplying, refusals, waiting } = editor;

const MAX_NOTES = 4;

const picker = useTemplateRef<HTMLInputElement>('picker');
const fileFault = shallowRef('');
const fileNote = shallowRef('');
const wasApplied = shallowRef(false);
const statusId = useId();
const mayApply = computed(() => may(client.identity, MAY_OPERATE));
const canApply = computed(
  () => mayApply.value && isSound.value && changeCount.value > 0 && !isApplying.value,
);
const status = computed(() => {
  if (isApplying.value) return 'Applying…';
  if (!isSound.value) return 'Mend the problems first';
  if (changeCount.value === 0) return wasApplied.value ? 'Applied' : 'Nothing to apply';
  return `${changeCount.value} ${changeCount.value === 1 ? 'change' : 'changes'} to apply`;
});

/** Each faulty part, with a lift that shows it. */
const faulty = computed(() => [
  ...faults.value.lifts.map(({ id }) => ({ label: `lift ${id}`, id })),
  ...faults.value.profiles.map(([name]) => ({
    label: `profile ${name}`,
    id: [...draft.value.lifts.values()].find((lift) => profileNameOf(lift) === name)?.id,
  })),
]);

async function attempt(work: () => void | Promise<void>): Promise<void> {
  fileFault.value = '';
  try {
    await work();
  } catch (error) {
    fileFault.value = messageOf(error);
  }
}

async function apply(): Promise<void> {
  if (!canApply.value) return;
  await editor.apply();
  wasApplied.value = changeCount.value === 0;
}

function save(): void {
  if (!isSound.value) return;
  const stem =
    draft.value.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'building';
  download(`${stem}.yaml`, writeDraft(draft.value));
}

async function open(): Promise<void> {
  const file = picker.value?.files?.[0];
  if (!picker.value || !file) return;
  // So that the same file can be picked again.
  picker.value.value = '';
  checkFileSize(file.size, DEFAULT_MAX_FILE_BYTES, file.name);
  const { building, warnings } = parseBuilding(new Uint8Array(await file.arrayBuffer()), file.name);
  editor.replace(draftOf(building));
  fileNote.value = [
    `Opened ${file.name}. Apply sends its lifts and profiles, and leaves the server’s other lifts and boxes alone.`,
    ...warnings.map((warning) => formatWarning(warning, file.name)),
  ].join('\n');
}

watch(draft, () => (fileFault.value = fileNote.value = ''), { flush: 'sync' });
watch(changeCount, (count) => count > 0 && (wasApplied.value = false));
</script>

<template>
  <header class="bar">
    <div class="row tools">
      <slot />
      <div class="row steps">
        <button class="button" title="Ctrl+Z" :aria-disabled="!history.canUndo.value" @click="history.undo()">
          Undo
        </button>
        <button
          class="button"
          title="Ctrl+Shift+Z"
          :aria-disabled="!history.canRedo.value"
          @click="history.redo()"
        >
          Redo
        </button>
        <button
          class="button quiet"
          title="Go back to the server’s building"
          :aria-disabled="changeCount === 0"
          @click="changeCount > 0 && editor.discard()"
        >
          Discard
        </button>
      </div>
      <div class="row">
        <span :id="statusId" class="hint" role="status" data-reading="Draft">{{ status }}</span>
        <span v-for="{ label, id } in faulty.slice(0, MAX_NOTES)" :key="label">
          <button class="link" :disabled="id === undefined" @click="id && $emit('show', id)">
            in {{ label }}
          </button>
        </span>
      </div>
      <div class="row">
        <button class="button" @click="picker?.click()">Open…</button>
        <input ref="picker" type="file" hidden aria-label="Building file" @change="attempt(open)" />
        <button class="button" :aria-disabled="!isSound" :aria-describedby="statusId" @click="attempt(save)">
          Download
        </button>
        <button
          class="button primary"
          :aria-disabled="!canApply"
          :aria-describedby="mayApply ? statusId : `${statusId}-role`"
          @click="apply"
        >
          Apply
        </button>
      </div>
    </div>
    <p v-if="!mayApply" :id="`${statusId}-role`" class="note">
      Only an operator may apply changes. You can still edit, ride and download, and your draft stays if you
      sign in.
    </p>
    <div role="status">
      <p v-for="id in [...waiting.keys()].slice(0, MAX_NOTES)" :key="id" class="note waiting">
        The edit of lift {{ id }} is waiting, so that its cabin does not jump. It applies when the lift next
        stops.
        <button class="link" @click="waiting.delete(id)">Cancel</button>
      </p>
      <p v-if="waiting.size > MAX_NOTES" class="note waiting">
        {{ waiting.size - MAX_NOTES }} more are waiting.
      </p>
      <p v-if="fileNote" class="note lines" tabindex="0">{{ fileNote }}</p>
    </div>
    <p v-if="fileFault || refusals.length > 0" class="note lines refused" role="alert" tabindex="0">
      {{ fileFault || refusals.join('\n') }}
    </p>
  </header>
</template>

<style scoped>
.bar {
  border-bottom: 1px solid var(--line);
}

.tools {
  padding: 10px 16px;
}

.steps {
  margin-right: auto;
}

.note {
  padding: 7px 16px;
  border-top: 1px solid var(--line);
  color: var(--text-muted);
  font-size: 13px;
}

.waiting {
  background: var(--accent-soft);
  color: var(--text);
}

.lines {
  max-height: 110px;
  overflow: auto;
  white-space: pre-line;
}

.refused,
.tools .link {
  color: var(--danger);
}

.link {
  padding: 3px 0;
  border: 0;
  background: none;
  font-size: 12.5px;
  text-decoration: underline;
}
</style>
