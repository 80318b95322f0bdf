interface StatusLine {
  /** Cheap to call often: `describe` runs only when the line is due. */
  readonly show: (describe: () => string) => void;
  readonly clear: () => void;
}

/** Progress on standard error: one line that rewrites itself on a terminal, and elsewhere a line a second. */
export function statusLine(): StatusLine {
  const { stderr } = process;
  let [shownAt, isOnScreen] = [performance.now(), false];
  return {
    show(describe) {
      if (performance.now() - shownAt < (stderr.isTTY ? 100 : 1000)) return;
      [shownAt, isOnScreen] = [performance.now(), stderr.isTTY];
      stderr.write(stderr.isTTY ? `\r${describe()}` : `${describe()}\n`);
    },
    clear() {
      if (isOnScreen) stderr.write('\r\x1b[K');
      isOnScreen = false;
    },
  };
}
