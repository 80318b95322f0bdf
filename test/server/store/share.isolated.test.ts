import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { closeDatabase, openDatabase } from '../../../server/store/database';

// As on Windows, /tmp/a becomes the URL of the share \\tmp\a. Here //tmp/a is the same folder as /tmp/a.
vi.mock('node:url', async (original) => {
  const url = await original();
  const asShare = (path) => `\\${path.replaceAll('/', '\\')}`;
  return { ...url, pathToFileURL: (path) => url.pathToFileURL(asShare(path), { windows: true }) };
});

test.skipIf(process.platform === 'win32')('a data folder on a Windows share opens', () => {
  const folder = mkdtempSync(join(tmpdir(), 'hoistway share '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  closeDatabase(openDatabase(folder));
  expect(existsSync(join(folder, 'hoistway.db'))).toBe(true);
});
