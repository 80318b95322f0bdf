import { Editor } from './draft/editor';

/** The page has one editor, which outlives its view: the draft and waiting edits survive a change of tab. */
export const editor = new Editor();

addEventListener('beforeunload', (event) => {
  if (editor.changeCount.value > 0) event.preventDefault();
});
