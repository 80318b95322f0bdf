import { expect, test } from 'vitest';
import { connect } from '../../web/client';
import { button, describeInBrowser } from '../support/browser';
import { CLINIC, serve, TOKEN } from './site';

const field = (page) => page.getByRole('combobox', { name: 'Command' });
const output = (page) => page.getByRole('log', { name: 'Console output' }).innerText();
const audit = (page) => page.getByRole('region', { name: 'Audit log' });

async function run(page, line) {
  await field(page).fill(line);
  await page.keyboard.press('Enter');
}

describeInBrowser('the console', (visit) => {
  test('a line is completed, run, audited, and recalled after a reload', async () => {
    const { url, inTime } = await serve(CLINIC);
    const page = await visit(`${url}/#/console?token=${TOKEN}`);
    await field(page).pressSequentially('go');
    expect(await page.getByRole('option').innerText()).toMatch(/^elevator\.goto\s+\w+/);
    for (const key of ['Tab', 's', 'Tab']) await page.keyboard.press(key);
    expect(await page.getByRole('option').last().innerText()).toContain('Theatre');
    for (const key of ['ArrowUp', 'Enter', 'Escape', 'Enter']) await page.keyboard.press(key);
    await inTime(() => audit(page).innerText()).toMatch(/Send South to floor 2\s+ok/);

    await page.reload();
    await field(page).fill('zzz');
    await page.keyboard.press('ArrowUp');
    expect(await field(page).inputValue()).toBe('elevator.goto South 2');
    await page.keyboard.press('ArrowDown');
    expect(await field(page).inputValue()).toBe('zzz');
  });

  test('Tab leaves an empty field, and a full one once the list is closed', async () => {
    const { url } = await serve(CLINIC);
    const page = await visit(`${url}/#/console`);
    for (const text of ['', 'elevator']) {
      await field(page).fill(text);
      if (text) await page.keyboard.press('Escape');
      await page.keyboard.press('Tab');
      expect(await page.locator(':focus').innerText()).toBe('Run');
    }
  });

  test('a viewer gets tables, is told why the rest is closed, and sees markup as text', async () => {
    const { url, inTime } = await serve(CLINIC);
    const page = await visit(`${url}/#/console`);
    expect(await audit(page).innerText()).toContain('only an operator may read it');
    await button(page, 'elevator.list').click();
    await inTime(() => page.getByRole('cell', { name: 'North' }).count()).toBe(1);
    await run(page, 'elevator.pause <b>North</b>');
    await inTime(() => output(page)).toMatch(/<b>North<\/b>.*forbidden/s);
  });

  test('the audit log turns to older pages and back', async () => {
    const { url, inTime } = await serve(CLINIC);
    const client = await connect(url, { token: TOKEN });
    let isDone = false;
    void Promise.all(Array.from({ length: 55 }, (_, index) => client.request(`gone${index}`, 0))).then(
      () => (isDone = true),
    );
    await inTime(() => isDone).toBe(true);
    client.close();
    const page = await visit(`${url}/#/console?token=${TOKEN}`);
    const first = () => audit(page).locator('tbody tr').first().innerText();
    expect(await first()).toMatch(/gone54 to.*unknown lift/s);
    await button(page, 'Older').click();
    await expect.poll(first).toContain('gone4 to');
    expect(await button(page, 'Older').isDisabled()).toBe(true);
    await button(page, 'Newer').click();
    await expect.poll(first).toContain('gone54 to');
  });
});
