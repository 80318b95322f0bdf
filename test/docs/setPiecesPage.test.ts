import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { describeInBrowser } from '../support/browser';

const root = 'docs/examples/setPieces';

describeInBrowser('the level of set pieces', (visit) => {
  test('a page of static files plays all six, and goes on after a reload', async () => {
    const outDir = mkdtempSync(join(tmpdir(), 'set-pieces-'));
    onTestFinished(() => rmSync(outDir, { recursive: true }));
    const config = { root, base: './', configFile: false, logLevel: 'error', build: { outDir } };
    await build(config);
    const files = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => files.close());
    const page = await visit(files.resolvedUrls.local[0], { viewport: { width: 1440, height: 820 } });
    const click = async (lift, ...names) => {
      for (const name of names)
        await page.locator(`#${lift}`).getByRole('button', { name, exact: true }).click();
    };
    const caption = (lift) => expect.poll(() => page.locator(`#${lift} output`).textContent());
    const notice = (lift) => expect.poll(() => page.locator(`#${lift} [role=alert]`).textContent());

    await click('vault', '5');
    await notice('vault').toContain('locked');
    await click('vault', 'Show the card', '5');
    await click('goods', 'Push crate', '1');
    await click('small', 'Five get in', '1');
    await click('office', 'Raise alarm', '3');
    await notice('office').toContain('fire');
    await click('staff', 'Send the guard', '2');
    await notice('staff').toContain('reserved for "guard"');
    await click('rickety', '5');
    await caption('rickety').toContain('stalled');
    await page.screenshot({ path: 'test/.output/setPieces.png' });

    await page.reload();
    await caption('goods').toBe('open at 0, blocked');
    await caption('small').toBe('open at 0, overloaded');
    await click('goods', 'Pull it out');
    await click('small', 'One out');
    await caption('vault').toContain('at 5, locked');
    await caption('office').toBe('open at 0, fire recall');
    await caption('rickety').toContain('at 0, armed');
    await caption('goods').toBe('open at 1');
    await caption('small').toBe('open at 1');
    await caption('staff').toContain('at 0, free');
  });

  test('its server takes typed actions, and the dashboard shows them', async () => {
    const server = spawn(process.execPath, [`${root}/server.mjs`], { env: { ...process.env, PORT: '0' } });
    onTestFinished(() => void server.kill());
    const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
    const read = async () => (await lines.next()).value;
    const type = (line) => (server.stdin.write(`${line}\n`), read());
    const page = await visit(await read());
    const help = await read();
    expect(await type('dance')).toBe(help);
    expect(await type('press vault 5')).toContain('locked');
    const badges = () => page.getByText('Fire', { exact: true }).count();
    await page.getByText('office', { exact: true }).first().waitFor();
    expect(await badges()).toBe(0);
    expect(await type('raiseAlarm')).toBe('ok');
    await expect.poll(badges).toBeGreaterThan(0);
    await page.screenshot({ path: 'test/.output/setPiecesDashboard.png' });
    await page.close();
    server.stdin.end();
    expect(await once(server, 'exit')).toEqual([0, null]);
  });
});
