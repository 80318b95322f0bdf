<script setup lang="ts">
import { computed, reactive } from 'vue';
import { liftsReached } from '../../../machines/building/changes/entries';
import { isSame } from '../../../machines/building/changes/merge';
import { changeText, placeOf, valueText } from '../../../machines/building/changes/wording';
import { listOf } from '../../../machines/building/reader/wording';
import ModalDialog from '../building/details/ModalDialog.vue';
import type { Side } from './draft/compare';
import type { Editor } from './draft/editor';
import { inFieldWords } from './fields/labels';

const { editor } = defineProps<{ editor: Editor }>();
const { review, clashes, draft } = editor;

const SIDES = { mine: 'Mine', theirs: 'Theirs' } as const;

const labelOf = (key: string): string => inFieldWords({ path: [], message: key }).message;

const chosen = reactive(new Map<number, Side>());
const reached = computed(() => (review.value ? liftsReached(review.value, draft.value.lifts.values()) : []));

function closeReview(answer: string): void {
  review.value = undefined;
  if (answer === 'yes') void editor.apply();
}

function closeConflict(answer: string): void {
  const shown = clashes.value;
  // A value that has changed again since it was shown was not chosen, and clashes afresh.
  editor.settle((clash) =>
    answer === 'yes' ? chosen.get(shown.findIndex((one) => isSame(one, clash))) : undefined,
  );
  chosen.clear();
  if (answer === 'yes' && editor.changeCount.value > 0) void editor.preview();
}
</script>

<template>
  <ModalDialog
    v-if="clashes.length > 0"
    key="conflict"
    heading="Someone else changed this too"
    @close="closeConflict"
  >
    <form method="dialog">
      <p>Nothing was applied. Choose what to keep. Your other edits stay as they are.</p>
      <div class="list">
        <fieldset v-for="(clash, index) in clashes" :key="index">
          <legend>{{ placeOf(clash, labelOf) }}</legend>
          <label v-for="(word, side) in SIDES" :key="side">
            <input type="radio" :name="`clash-${index}`" required @change="chosen.set(index, side)" />
            {{ word }}:
            <b>{{ clash.path.length === 0 && !clash[side] ? 'removed' : valueText(clash[side]) }}</b>
          </label>
        </fieldset>
      </div>
      <footer>
        <button class="button" formnovalidate>Not now</button>
        <button class="button primary" value="yes">Keep these</button>
      </footer>
    </form>
  </ModalDialog>
  <ModalDialog v-else-if="review" key="review" heading="Apply these changes?" @close="closeReview">
    <form method="dialog">
      <p v-if="review.differences.length === 0">The server has all of this already.</p>
      <ul v-else class="list" tabindex="0" aria-label="Changes">
        <li v-for="(one, index) in review.differences" :key="index">
          <span>{{ placeOf(one, labelOf) }}</span>
          <b :class="{ removal: one.path.length === 0 && !one.to }">{{ changeText(one) }}</b>
        </li>
        <li v-if="review.unlisted > 0">and {{ review.unlisted }} more</li>
      </ul>
      <p class="reach" data-reading="Reach">Lifts reached: {{ reached.join(', ') || 'none' }}</p>
      <p v-if="review.waitsFor.length > 0" class="hint">
        All of it waits on the server for {{ listOf(review.waitsFor, 'and') }} to stop, so that no cabin
        jumps.
      </p>
      <footer>
        <button class="button">Not now</button>
        <button class="button primary" value="yes" autofocus>Apply changes</button>
      </footer>
    </form>
  </ModalDialog>
</template>

<style scoped>
.list {
  max-height: 45vh;
  margin: 10px 0;
  padding: 0;
  overflow: auto;
  overflow-wrap: anywhere;
}

li,
fieldset {
  display: flex;
  flex-wrap: wrap;
  gap: 0 16px;
}

li {
  justify-content: space-between;
  padding: 6px 0;
  border-bottom: 1px solid var(--line);
}

fieldset {
  min-width: 0;
  margin: 0 0 8px;
  padding: 2px 12px 4px;
  border: 1px solid var(--line);
  border-radius: 8px;
}

label {
  display: flex;
  flex: 1 1 140px;
  align-items: center;
  gap: 6px;
  min-height: 40px;
}

b {
  font-weight: 600;
}

.removal {
  color: var(--danger);
}

.reach {
  max-height: 15vh;
  overflow: auto;
}
</style>
