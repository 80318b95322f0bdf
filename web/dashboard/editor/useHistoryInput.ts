import { onScopeDispose } from 'vue';
import type { History } from './draft/history';

/** Gives a history its keys, and makes one step of each drag and of each held key. */
export function useHistoryInput(history: History<unknown>): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  /** A field with text that is not yet in the draft keeps the browser's own undo. */
  let typingIn: EventTarget | null = null;

  function onKey(event: KeyboardEvent): void {
    if (event.key.startsWith('Arrow') && !event.repeat) history.beginGesture();
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || event.target === typingIn) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) history.redo();
    else history.undo();
  }

  addEventListener('keydown', onKey, options);
  addEventListener('keyup', ({ key }) => key.startsWith('Arrow') && history.endGesture(), options);
  addEventListener('input', ({ target }) => (typingIn = target), options);
  addEventListener('pointerdown', () => history.beginGesture(), options);
  addEventListener('pointerup', () => history.endGesture(), options);
  addEventListener('pointercancel', () => history.endGesture(), options);
  addEventListener('change', () => (typingIn = null), options);
  // The press that leaves a field also commits it, and that is a step of its own.
  addEventListener('focusout', () => history.splitGesture(), options);
  onScopeDispose(() => {
    listening.abort();
    history.endGesture();
  });
}
