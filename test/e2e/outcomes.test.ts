import { expect, test } from 'vitest';
import { button, describeInBrowser, reading } from '../support/browser';
import { serve } from './site';

const HOTEL = {
  lifts: [
    {
      id: 'A',
      shaft: { base: [0, 0, -4] },
      initialFloor: 1,
      floors: ['Cellar', 'Lobby', 'L3'].map((name, floor) => ({ floor, name, height: floor * 4 })),
    },
    { id: 'freight', shaft: { base: [6, 0, 0] }, floors: { count: 3 } },
  ],
  compartments: [{ id: 'crate', lift: 'freight' }],
};
const field = (page, name) => page.getByLabel(name, { exact: true });
const notice = (page, kind) => page.locator(`[data-notice="${kind}"] p`).allInnerTexts();
const go = (page, name) => page.getByRole('link', { name, exact: true }).click();

describeInBrowser('how an action ends', (visit) => {
  test('in the Building view, a message stays until it is out of date', async () => {
    const { operatorUrl, inTime, clock } = await serve(HOTEL);
    const page = await visit(operatorUrl);
    expect([await reading(page, 'Height'), await reading(page, 'Along the shaft')]).toEqual([
      '0.00 m',
      '4.00 m',
    ]);
    expect(await button(page, 'Send A to L3').innerText()).toBe('2 L3');

    await field(page, 'Floor').fill('2');
    await field(page, 'Seconds').fill('600');
    await button(page, 'Timed trip').click();
    await inTime(() => reading(page, 'Direction')).toBe('↑ Up');
    for (const [name, wrong, complaint] of [
      ['Seconds', 'soon', 'A trip takes from 0.1 to 3600 seconds.'],
      ['Floor', '9', 'A has no floor “9”.'],
    ]) {
      await field(page, name).fill(wrong);
      await button(page, 'Timed trip').click();
      const before = await reading(page, 'Arrives in');
      clock.advance(1000);
      await inTime(() => reading(page, 'Arrives in')).not.toBe(before);
      expect(await page.getByRole('alert').allInnerTexts()).toEqual([complaint]);
    }
    await button(page, 'Pause').dblclick({ delay: 100 });
    await inTime(() => reading(page, 'Receipt')).toBe('Accepted: pause A.');

    await button(page, 'Show lift freight').click();
    await button(page, 'Access').click();
    await button(page, 'Remove…').click();
    expect(await page.getByRole('dialog').innerText()).toContain('with its box crate');
    await button(page, 'Remove').click();
    await inTime(() => notice(page, 'done')).toEqual(['freight has been removed, with its box crate.']);
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Controls');
    expect(await page.getByText('is not on this server').count()).toBe(0);

    await button(page, 'Settings').click();
    await button(page, 'Drop the link').click();
    await page.keyboard.press('Escape');
    await button(page, 'Send A to Cellar').click();
    expect(await page.getByRole('alert').innerText()).toContain('no connection');
    await button(page, 'Restore the link').click();
    await inTime(() => page.getByRole('status', { name: 'Connection' }).innerText()).toBe('Live');
    expect(await page.getByRole('alert').count()).toBe(0);

    await button(page, 'Settings').click();
    await page.getByLabel('Added round trip').fill('1500');
    await page.keyboard.press('Escape');
    await button(page, 'Send A to Cellar').click();
    await page.getByText('Asking to send A to Cellar…').waitFor();
    await page.locator('[data-notice]').waitFor({ state: 'detached' });
  }, 60_000);

  test('a lift is adopted again, found by its entity, and audited in words', async () => {
    const { operatorUrl, inTime } = await serve(HOTEL);
    const page = await visit(operatorUrl);
    async function adopt(spacing) {
      await go(page, 'Lifts');
      await button(page, 'Adopt a lift…').click();
      await field(page, 'Engine entity').fill('0x1F');
      await field(page, 'Spacing, m').fill(spacing);
      await button(page, 'Adopt').click();
    }
    await adopt('-1');
    await inTime(() => page.getByRole('alert').allInnerTexts()).toEqual([
      'Spacing is -1. It must be at least 0.01.',
    ]);
    await button(page, 'Close').click();
    await adopt('3.5');
    await inTime(() => page.getByRole('region', { name: 'Lift 1f@0' }).count()).toBe(1);
    await adopt('9.25');
    await inTime(() => page.getByRole('dialog').innerText()).toContain(
      'Already adopted as 1f@0. It keeps its spacing of 3.50 m.',
    );
    await button(page, 'Close').click();
    await field(page, 'Search lifts').fill('0x1F');
    expect(await reading(page, 'Shown')).toBe('1 of 3');
    await go(page, 'Map');
    await field(page, 'Find on the map').fill('0x1F');
    expect(await page.getByRole('rowheader').allInnerTexts()).toEqual(['1f@0']);

    await go(page, 'Console');
    const line = page.getByRole('combobox', { name: 'Command' });
    for (const [typed, completed] of [
      ['elevator.goto A lo', 'elevator.goto A Lobby '],
      ['elevator.goto 0x1F', 'elevator.goto 1f@0 '],
    ]) {
      await line.fill(typed);
      await line.press('Tab');
      expect(await line.inputValue()).toBe(completed);
    }
    await line.fill('elevator.goto 0x1F 2 5000');
    await line.press('Enter');
    await inTime(() => page.locator('td.what').allInnerTexts()).toEqual([
      'Send 1f@0 to floor 2, travel 5 s',
      'Adopt again: id 1f@0. It was there already, and kept its spacing',
      'Adopt a lift: engine entity 0x1F, position (0, 0, 0), floor count 5, spacing 3.5, initial floor 0, bucket 0, profile default',
      expect.stringContaining('spacing -1'),
    ]);
  }, 60_000);
});
