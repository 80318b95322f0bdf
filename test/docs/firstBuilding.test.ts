import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { button, describeInBrowser, reading } from '../support/browser';
import { codeBlocks, commandIn } from '../support/codeBlocks';
import { folderWith } from '../support/files';
import { serveProcess } from '../support/serveProcess';

const PAGE = 'docs/first-building.md';
const PATIENT = { timeout: 30_000 };

describeInBrowser('the first building', (visit) => {
  test('every step shows what the tutorial says', { timeout: 120_000 }, async () => {
    const path = folderWith({ 'tower.yaml': codeBlocks(PAGE, 'yaml')[0] });
    async function run(name, extra = [], token = '') {
      const { words, printed } = commandIn(PAGE, name);
      const options = { cwd: path(), env: { ...process.env, HOISTWAY_TOKEN: token } };
      const args = [resolve('dist/cli.js'), ...words, ...extra];
      const { stdout } = await promisify(execFile)(process.execPath, args, options);
      expect(stdout).toContain(printed);
      return stdout;
    }
    await run('validate');

    const { words, printed } = commandIn(PAGE, 'serve');
    const serve = (...extra) => serveProcess([...words.slice(1), ...extra], {}, undefined, path());
    const first = await serve();
    await expect.poll(() => first.output.stderr).toContain(printed);
    const page = await visit(first.output.stdout.trim(), { expectedErrors: /WebSocket|ERR_CONNECTION/ });
    const open = (name) => page.getByRole('link', { name, exact: true }).click();
    const token = readFileSync(path(/\$\(cat (.+)\)/.exec(readFileSync(PAGE, 'utf8'))[1]), 'utf8').trim();
    const lift = async (id) => (await fetch(`${first.url}/api/lifts/${id}`)).json();

    await button(page, 'Send A to 5').click();
    await expect.poll(() => reading(page, 'Height'), PATIENT).toMatch(/^17\.50* m$/);
    await button(page, 'Call main up from 1').click();
    await expect.poll(async () => (await lift('B')).activeFloor, PATIENT).toBe(1);

    await open('Traffic');
    await button(page, 'Start traffic').click();
    await button(page, 'Stop traffic').click();

    await open('Editor');
    await page.getByRole('spinbutton', { name: 'Top speed', exact: true }).fill('6');
    await page.keyboard.press('Enter');
    await button(page, 'Apply').click();
    await button(page, 'Apply changes').click();
    await expect.poll(() => reading(page, 'Draft'), PATIENT).toBe('Applied');

    await run('exec', ['--url', first.url], token);
    await open('Building');
    const sign = page.locator('[data-sign="B"]', { hasText: 'Out of use' });
    await sign.waitFor();

    first.child.kill('SIGINT');
    expect(await first.exited).toBe(0);
    const second = await serve('--port', new URL(first.url).port);
    expect(second.token).toBe(token);
    await expect.poll(() => second.output.stderr, PATIENT).toMatch(/"role":"operator".*"Connected"/);
    expect((await lift('B')).service).toBe('out_of_service');
    expect(await run('export', ['--url', first.url], token)).toContain('cruiseSpeed: 6');
  });
});
