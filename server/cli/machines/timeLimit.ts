import { availableParallelism, loadavg } from 'node:os';
import { performance } from 'node:perf_hooks';
import { Worker } from 'node:worker_threads';

const POLL_MS = 100;
/** Lets the timer go first wherever it can. */
const WATCHDOG_GRACE_MS = 500;
/** A blocked thread neither works nor idles, so the wall clock does count at this many times the limit. */
const BLOCKED_FACTOR = 20;

/** A timer cannot fire during an endless loop, so a second thread reports it and ends the command. */
const WATCHDOG = `
import('node:worker_threads').then(({ workerData: { cpuSince, cpuMs, wallMs, message } }) => {
  const began = performance.now();
  const poll = setInterval(async () => {
    const { user, system } = process.cpuUsage(cpuSince);
    if ((user + system) / 1000 < cpuMs && performance.now() - began < wallMs) return;
    clearInterval(poll);
    setInterval(() => {}, 1000);
    const session = new (await import('node:inspector')).Session();
    session.connectToMainThread();
    (await import('node:fs')).writeSync(2, message + '\\n');
    session.post('Runtime.evaluate', { expression: 'process.reallyExit(2)' });
  }, ${POLL_MS});
});`;

/**
 * Fails with `overdue` once the process has worked and idled for `limitMs`. Time spent waiting for a processor
 * is neither, so a busy computer does not bring the limit nearer.
 */
export async function withinLimit<T>(limitMs: number, overdue: Error, work: () => Promise<T>): Promise<T> {
  const [cpuSince, loopSince] = [process.cpuUsage(), performance.eventLoopUtilization()];
  const workerData = {
    cpuSince,
    cpuMs: limitMs + WATCHDOG_GRACE_MS,
    wallMs: limitMs * BLOCKED_FACTOR,
    message: overdue.message,
  };
  const watchdog = new Worker(WATCHDOG, { eval: true, workerData });
  let poll: NodeJS.Timeout | undefined;
  const limit = new Promise<never>((_, reject) => {
    poll = setInterval(() => {
      const { user, system } = process.cpuUsage(cpuSince);
      // The event loop also idles while Vite's threads wait for a processor, so on a crowded computer idling counts less.
      const crowding = Math.max(1, (loadavg()[0] ?? 0) / availableParallelism());
      const idleMs = performance.eventLoopUtilization(loopSince).idle / crowding;
      if ((user + system) / 1000 + idleMs > limitMs) reject(overdue);
    }, POLL_MS);
  });
  try {
    return await Promise.race([work(), limit]);
  } finally {
    clearInterval(poll);
    await watchdog.terminate();
  }
}
