// Saves once the typing pauses, or has gone on for too long. It gives up after failures, until the next edit.
const QUIET_MS = 1000;
const LONGEST_MS = 3500;
const RETRY_MS = 5000;
const FAILURES = 3;

export function create(clock, emit) {
  let isDirty = false;
  let isWriting = false;
  let failures = 0;
  let dirtySince = null;
  let timer = null;

  function write() {
    clock.clearTimeout(timer);
    dirtySince = null;
    isDirty = false;
    isWriting = true;
    emit('write');
  }

  function debounce() {
    if (dirtySince === null) dirtySince = clock.now();
    clock.clearTimeout(timer);
    timer = clock.setTimeout(write, Math.min(QUIET_MS, dirtySince + LONGEST_MS - clock.now()));
  }

  return {
    edit() {
      isDirty = true;
      if (failures === FAILURES) failures = 0;
      if (!isWriting && failures === 0) debounce();
    },
    flush() {
      if (!isDirty || isWriting) return;
      if (failures === FAILURES) failures = 0;
      write();
    },
    written(isStored) {
      if (!isWriting) return;
      isWriting = false;
      if (isStored) {
        failures = 0;
        if (isDirty) debounce();
        return;
      }
      isDirty = true;
      failures++;
      if (failures < FAILURES) timer = clock.setTimeout(write, RETRY_MS);
      else emit('complaint');
    },
    view: () => (isDirty || isWriting ? 'unsaved' : 'saved'),
  };
}
