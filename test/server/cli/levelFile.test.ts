import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadLevel } from '../../../server/cli/levelFile';

function load(text) {
  const folder = mkdtempSync(join(tmpdir(), 'hoistway-level-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'level.yaml'), text);
  return loadLevel(join(folder, 'level.yaml'));
}

const blocks = [{ position: [1, 2, 3], size: [4, 5, 0.5] }];

test.each([
  ['blocks:\n  - { position: [1, 2, 3], size: [4, 5, 0.5] }', { ground: 0, blocks }],
  [JSON.stringify({ ground: null, blocks }), { ground: null, blocks }],
  ['ground: -2', { ground: -2, blocks: [] }],
])('a level file reads %s', async (text, level) => {
  expect(await load(text)).toMatchObject(level);
});

test.each([
  ['blocks:\n  - { position: [1, 2, 3], size: [4, 0, 1] }', /level.yaml:2.*size\[1\]/],
  ['grund: 1', /level.yaml:1.*"grund".*ground/],
])('a level file is refused for %s', async (text, words) => {
  await expect(load(text)).rejects.toThrow(words);
});
