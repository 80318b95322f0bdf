import { watch, type FSWatcher } from 'node:fs';
import { dirname, join } from 'node:path';
import { listOf, printable } from '../../../machines/building/reader/wording';
import { messageOf } from '../../../machines/errors';
import type { Scripts } from '../../engine/world/supervisors/scriptLibrary';
import type { ScriptsFile } from './scriptsFile';

/** One save is several events, and between them the file may be empty or gone. */
const SETTLE_MS = 100;
const MODULE_NAME = /\.([cm]?[jt]sx?|json)$/;

/** Gives `use` the scripts each time that their files change. It may throw to turn them down. Returns the way to stop. */
export function watchScripts(
  file: ScriptsFile,
  use: (scripts: Scripts) => void,
  say: (message: string) => void,
): () => void {
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;
  let state: 'idle' | 'loading' | 'outdated' | 'stopped' = 'idle';
  let hasFailed = false;

  function onChange(path: string): void {
    // What a failed load lacked may be a file that was not there yet.
    if (!file.sources.has(path) && !(hasFailed && MODULE_NAME.test(path))) return;
    if (state === 'loading') state = 'outdated';
    if (state !== 'idle') return;
    clearTimeout(timer);
    timer = setTimeout(() => void reload(), SETTLE_MS);
  }

  /** Watches folders, because an editor that saves by renaming leaves a file's own watcher on the old file. */
  function follow(): void {
    const earlier = watchers;
    watchers = [...new Set([...file.sources].map((path) => dirname(path)))].flatMap((folder) => {
      const warn = (error: unknown): void =>
        say(`warning: changes in ${printable(folder)} are not followed: ${messageOf(error)}`);
      try {
        return [watch(folder, (_, name) => onChange(join(folder, name ?? ''))).on('error', warn)];
      } catch (error) {
        warn(error);
        return [];
      }
    });
    for (const watcher of earlier) watcher.close();
  }

  const isIn = (wanted: typeof state): boolean => state === wanted;

  async function reload(): Promise<void> {
    state = 'loading';
    let outcome: string;
    try {
      const scripts = await file.load({ isServing: true });
      if (isIn('stopped')) return;
      use(scripts);
      hasFailed = false;
      outcome = `Reloaded ${printable(file.path)}: ${listOf(Object.keys(scripts), 'and')}.`;
    } catch (error) {
      if (isIn('stopped')) return;
      hasFailed = true;
      outcome = `Not reloaded, so the old scripts go on. ${messageOf(error)}`;
    }
    follow();
    say(outcome);
    if (isIn('outdated')) void reload();
    else state = 'idle';
  }

  follow();
  return () => {
    state = 'stopped';
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
  };
}
