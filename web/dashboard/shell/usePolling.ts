import { onScopeDispose } from 'vue';

/** Runs `poll` now, and again `pauseMs` after each run has ended, so that a slow link gathers no queue. */
export function usePolling(pauseMs: number, poll: () => Promise<void> | void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;

  async function run(): Promise<void> {
    if (!document.hidden) await poll();
    if (!stopped) timer = setTimeout(() => void run(), pauseMs);
  }

  void run();
  onScopeDispose(() => {
    stopped = true;
    clearTimeout(timer);
  });
}
