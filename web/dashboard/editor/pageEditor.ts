import { watch } from 'vue';
import * as z from 'zod/mini';
import { changesSchema } from '../../../machines/protocol/changes';
import { withStorage } from '../shell/storage';
import { Editor } from './draft/editor';

const KEY = `hoistway.draft ${location.pathname}`;

const keptSchema = z.object({
  changes: changesSchema,
  sent: z.optional(z.object({ set: z.string(), changes: changesSchema })),
});

/** JSON writes a field that holds no number as null. */
const revive = (key: string, value: unknown): unknown =>
  value === null && key !== 'before' && key !== 'after' ? NaN : value;

// Each tab has a draft of its own, so two never overwrite each other's.
const earlier = withStorage('sessionStorage', (storage) =>
  keptSchema.parse(JSON.parse(storage.getItem(KEY) ?? '', revive)),
);

/** The page has one editor, which outlives its view, and whose draft outlives a reload. */
export const editor = new Editor(earlier);

watch(editor.kept, (kept) => {
  if (editor.isLoaded.value)
    withStorage('sessionStorage', (storage) => storage.setItem(KEY, JSON.stringify(kept)));
});

// A page cannot tell a reload from the closing of its tab, which would lose the draft.
addEventListener('beforeunload', (event) => {
  if (editor.changeCount.value > 0 && !editor.sent.value) event.preventDefault();
});
