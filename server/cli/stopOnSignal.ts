const SIGNALS = ['SIGINT', 'SIGTERM'];
const ECHO_MS = 1000;

/**
 * Calls `stop` at Ctrl+C or SIGTERM. Under `npx` or `npm run` a signal comes twice, from the terminal and from
 * npm, so only one that comes later than such an echo ends the process at once.
 */
export function stopOnSignal(stop: () => Promise<void>): void {
  let isStopping = false;
  function onSignal(): void {
    if (isStopping) return;
    isStopping = true;
    setTimeout(() => SIGNALS.forEach((signal) => process.off(signal, onSignal)), ECHO_MS).unref();
    // Ending by itself, Node gives up its signal handlers some time before it is gone.
    process.once('beforeExit', () => process.exit());
    void stop();
  }
  for (const signal of SIGNALS) process.on(signal, onSignal);
}
