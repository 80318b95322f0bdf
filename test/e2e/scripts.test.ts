import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { createMachine, fromCallback } from 'xstate';
import { activeStates, button, describeInBrowser, reading } from '../support/browser';
import { vault } from './scripts.mjs';
import { serve } from './site';

const SCRIPTS = fileURLToPath(new URL('scripts.mjs', import.meta.url));
const listener = createMachine({ invoke: { src: fromCallback(() => undefined) } });
const floors = { count: 6 };

describeInBrowser("a lift's script", (visit) => {
  test('is run, signalled, drawn and ended from the controls', async () => {
    const site = await serve({ lifts: [{ id: 'A', floors }] }, { scripts: { vault } });
    const page = await visit(site.operatorUrl);
    const alert = () => page.getByRole('alert').allInnerTexts();
    const offers = () =>
      page.getByRole('group', { name: 'Signals that' }).getByRole('button').allInnerTexts();
    const type = async (name, text) => {
      await page.getByRole('textbox', { name }).fill(text);
      await page.keyboard.press('Enter');
    };
    await button(page, 'Script').click();
    await site.inTime(() => page.getByLabel('Script to run').inputValue()).toBe('vault');
    await type('Input, as JSON', '{floor');
    await site.inTime(alert).toEqual([expect.stringContaining('The input is not JSON')]);
    await type('Input, as JSON', '{"floor": 4}');
    await site.inTime(offers).toEqual(['CODE']);
    await site.inTime(() => activeStates(page)).toEqual(expect.arrayContaining(['idle', 'sealed']));
    await button(page, 'CODE').click();
    await site.inTime(alert).toEqual(['Could not send CODE to A.\nThat is not the code.']);
    await type('Signal', '{"type": "CODE", "digits": "007"}');
    await site.inTime(() => reading(page, 'Script')).toBe('vault: descending');
    site.clock.advance(20_000);
    await site.inTime(offers).toEqual(['LOOTED']);
    expect(await reading(page, 'Floor')).toBe('4');
    await button(page, 'LOOTED').click();
    await site.inTime(offers).toEqual([]);
    await site.inTime(() => activeStates(page)).toContain('empty');
    await button(page, 'End').click();
    await site.inTime(() => activeStates(page)).not.toContain('empty');
    expect(await page.locator('[data-reading="Script"]').count()).toBe(0);
  });

  test('shows in the list and the inspector, and its export plays again', async () => {
    const site = await serve(
      { lifts: [{ id: 'A', floors, script: 'vault' }] },
      { scripts: { vault, listener } },
    );
    const page = await visit(site.operatorUrl);
    await page.getByRole('link', { name: 'Lifts' }).click();
    await site.inTime(() => page.locator('[data-lift="A"].row').innerText()).toContain('vault: sealed');
    await page.getByRole('link', { name: 'Inspector' }).click();
    await page.locator('[data-actor="vault"]').click();
    site.clock.advance(1000);
    await site.server.scope('game').signal('A', { type: 'CODE', digits: '007' });
    site.clock.advance(20_000);
    await site.inTime(() => activeStates(page)).toContain('open');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export scenario').click(),
    ]);
    const simulate = ['dist/cli.js', 'simulate', await download.path(), '--scripts', SCRIPTS];
    expect(String(execFileSync(process.execPath, simulate))).toMatch(
      /descending.*floor 0 to 1.*vault.*open/s,
    );
    // The log draws only the rows in view.
    await page.getByPlaceholder('Filter').last().fill('lift.departed');
    await page.getByText('lift.departed').last().click();
    await site.inTime(() => activeStates(page)).toContain('descending');

    await button(page, 'Live').click();
    await site.server.scope('game').runScript('A', 'listener');
    await site.inTime(() => page.locator('[data-actor="listener"]').count()).toBe(1);
    await button(page, 'Export scenario').click();
    expect(await page.getByRole('alert').innerText()).toContain(
      '"A": its script runs a promise or a callback',
    );
  });
});
