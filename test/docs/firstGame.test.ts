import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { codeBlocks } from '../support/codeBlocks';
import { folderWith } from '../support/files';

const PAGE = 'docs/first-game.md';

async function play(level, game) {
  const path = folderWith({ 'level.mjs': level, 'game.mjs': game });
  mkdirSync(path('node_modules'));
  symlinkSync(resolve('.'), path('node_modules/hoistway'), 'junction');
  symlinkSync(resolve('node_modules/xstate'), path('node_modules/xstate'), 'junction');
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [path('game.mjs')], {
    timeout: 25_000,
  });
  return stdout + stderr;
}

test("each step of the game developer's tutorial prints what the page shows, and ends", async () => {
  const [level, game, loop, trapped] = codeBlocks(PAGE, 'mjs');
  const printed = await Promise.all([
    play(level, game),
    play(level, game + loop),
    play(trapped, game + loop),
  ]);
  expect(printed).toEqual(codeBlocks(PAGE, 'text'));
}, 30_000);
