<script setup lang="ts">
import { useTemplateRef } from 'vue';
import {
  checkRecordingSize,
  readRecording,
  writeRecording,
} from '../../../../machines/workbench/inspection/recording';
import { toScenario, type Stretch } from '../../../../machines/workbench/inspection/scenario';
import { messageOf } from '../../../../machines/errors';
import { download } from '../../download';
import type { Player } from './usePlayer';

/** `stretch` is given where there are lifts or boxes, since only they can be simulated. */
const { player, stretch } = defineProps<{ player: Player; stretch: Stretch | undefined }>();
const emit = defineEmits<{ problem: [message: string | undefined] }>();
const picker = useTemplateRef<HTMLInputElement>('picker');

async function attempt(work: () => void | Promise<void>): Promise<void> {
  try {
    emit('problem', undefined);
    await work();
  } catch (error) {
    emit('problem', messageOf(error));
  }
}

function downloadStamped(ending: string, text: string): void {
  const stamp = new Date(player.end).toISOString().slice(0, 19).replace(/[T:]/g, '-');
  download(`hoistway-${stamp}.${ending}`, text);
}

const save = (): void =>
  downloadStamped('recording.json', writeRecording({ tape: player.tape, endsAt: player.end }));

function exportStretch(): void {
  if (!stretch) return;
  const { yaml, stepCount, caveats } = toScenario(player.tape, stretch);
  downloadStamped('scenario.yaml', yaml);
  const [first, ...rest] = caveats;
  const more = rest.length > 0 ? ` The top of the file lists ${rest.length} more.` : '';
  if (first) emit('problem', `Exported, but it may not play as recorded. ${first}${more}`);
  else if (stepCount === 0)
    emit('problem', 'Exported, but it has no steps: no command was given in this stretch.');
}

async function open(): Promise<void> {
  const file = picker.value?.files?.[0];
  if (!picker.value || !file) return;
  // So that the same file can be picked again.
  picker.value.value = '';
  checkRecordingSize(file.size, file.name);
  player.open(readRecording(new Uint8Array(await file.arrayBuffer()), file.name), file.name);
}
</script>

<template>
  <div class="group">
    <button v-if="stretch" class="tool" title="Export the marked stretch" @click="attempt(exportStretch)">
      Export scenario
    </button>
    <button class="tool" :disabled="player.tape.entries.length === 0" @click="attempt(save)">Save</button>
    <button class="tool" @click="picker?.click()">Open…</button>
    <input ref="picker" type="file" hidden aria-label="Recording" @change="attempt(open)" />
  </div>
</template>
