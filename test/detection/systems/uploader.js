// Sends a file in chunks. A chunk that meets a server's error or silence is tried again, later each time.
const CHUNKS = 3;
const ATTEMPTS = 4;
const SILENCE_MS = 8000;
const FIRST_PAUSE_MS = 500;

export function create(clock, emit) {
  let status = 'idle';
  let sent = 0;
  let attempts = 0;
  let isInFlight = false;
  let timer = null;

  function settle() {
    clock.clearTimeout(timer);
    isInFlight = false;
  }

  function transmit() {
    attempts += 1;
    isInFlight = true;
    emit('request');
    timer = clock.setTimeout(retry, SILENCE_MS);
  }

  function retry() {
    settle();
    if (attempts < ATTEMPTS) timer = clock.setTimeout(transmit, FIRST_PAUSE_MS * 2 ** (attempts - 1));
    else status = 'failed';
  }

  return {
    start() {
      if (status === 'busy') return;
      // A failed upload goes on from its last chunk.
      if (status !== 'failed') sent = 0;
      status = 'busy';
      attempts = 0;
      transmit();
    },
    answer(code) {
      if (!isInFlight) return;
      if (code >= 500 || code === 429) {
        retry();
        return;
      }
      settle();
      if (code !== 200) {
        status = 'failed';
        return;
      }
      sent += 1;
      attempts = 0;
      if (sent === CHUNKS) status = 'done';
      else transmit();
    },
    cancel() {
      if (status === 'done') return;
      settle();
      status = 'idle';
    },
    view: () => status,
  };
}
