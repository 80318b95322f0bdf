<script setup lang="ts">
import { computed, shallowRef, useId, useTemplateRef, watch } from 'vue';
import { overlay } from '../../../machines/building/changes/overlay';
import { parseBuilding } from '../../../machines/building/parseBuilding';
import { checkFileSize, DEFAULT_MAX_FILE_BYTES } from '../../../machines/building/reader/limits';
import { formatWarning } from '../../../machines/building/reader/problem';
import { listOf } from '../../../machines/building/reader/wording';
import { messageOf } from '../../../machines/errors';
import { may, MAY_OPERATE } from '../../../machines/protocol/identity';
import type { Client } from '../../client/api';
import { download } from '../../workbench/download';
import { usePolling } from '../shell/usePolling';
import { buildingOf, writeDraft } from './draft/check';
import { draftOf, profileNameOf, type Draft } from './draft/draft';
import type { Editor } from './draft/editor';
import ReviewDialog from './ReviewDialog.vue';

const { editor, client } = defineProps<{ editor: Editor; client: Client }>();
defineEmits<{ show: [lift: string] }>();
const { history, draft, changeCount, faults, isSound, isAsking, refusal, waiting, sent, wasApplied } = editor;

const MAX_NOTES = 4;
/** Nothing is pushed of a waiting set, the name or a profile that no lift uses. */
const POLL_MS = 1000;

const picker = useTemplateRef<HTMLInputElement>('picker');
const fileFault = shallowRef('');
const fileNote = shallowRef('');
/** The opened file by itself, while the draft also holds what that does not mention. */
const fileAlone = shallowRef<Draft>();
const statusId = useId();
const mayApply = computed(() => may(client.identity, MAY_OPERATE));
const canApply = computed(
  () => mayApply.value && isSound.value && changeCount.value > 0 && !isAsking.value && !sent.value,
);
const status = computed(() => {
  if (isAsking.value) return 'Asking the server…';
  if (sent.value) return 'Waiting for a stop';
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
  const { building: whole, kept, notes } = overlay(buildingOf(editor.server.value), building);
  editor.replace(draftOf(whole));
  fileAlone.value = kept.length > 0 ? draftOf(building) : undefined;
  fileNote.value = [
    `Opened ${file.name}.${kept.length > 0 ? ` Not in it, and kept: ${listOf(kept, 'and')}.` : ''}`,
    ...notes,
    ...warnings.map((warning) => formatWarning(warning, file.name)),
  ].join('\n');
}

function forgetFile(): void {
  fileFault.value = fileNote.value = '';
  fileAlone.value = undefined;
}

watch(draft, forgetFile, { flush: 'sync' });
watch(wasApplied, forgetFile);
watch([changeCount, wasApplied], ([count]) => count > 0 && (wasApplied.value = false));
usePolling(POLL_MS, () => (mayApply.value ? editor.refresh() : undefined));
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
          @click="canApply && editor.preview()"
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
      <p v-for="set in waiting" :key="set.id" class="note waiting">
        {{ set.id === sent?.set ? 'Your changes are' : `Changes by ${set.by} are` }} waiting on the server for
        {{ listOf(set.waitsFor, 'and') }} to stop. {{ set.summary.slice(0, 2).join('; ')
        }}{{ set.summary.length > 2 ? '; …' : '.' }}
        <button class="link" @click="editor.withdraw(set.id)">Withdraw</button>
      </p>
      <p v-if="fileNote" class="note lines" tabindex="0">{{ fileNote }}</p>
      <p v-if="fileAlone" class="note">
        <button class="link" @click="editor.replace(fileAlone)">Remove what the file does not mention</button>
      </p>
    </div>
    <p v-if="fileFault || refusal" class="note lines refused" role="alert" tabindex="0">
      {{ fileFault || refusal }}
    </p>
    <ReviewDialog :editor />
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
