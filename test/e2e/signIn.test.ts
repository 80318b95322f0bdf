import { expect, test } from 'vitest';
import { button, describeInBrowser, isLit } from '../support/browser';
import { CLINIC, serve, TOKEN } from './site';

const header = (page) => page.getByRole('banner').innerText();

describeInBrowser('signing in', (visit) => {
  test('a visitor only watches until a token arrives in the address, which a reload keeps', async () => {
    const { url, operatorUrl } = await serve(CLINIC);
    const page = await visit(url);
    await button(page, 'Call North to Wards').click();
    expect(await page.getByRole('alert').innerText()).toMatch(/Could not call North to Wards.*viewer/s);
    expect(await isLit(page, 'Call North to Wards')).toBe(false);

    await page.goto(operatorUrl);
    await expect.poll(() => header(page)).toContain('Operator');
    expect(page.url()).toBe(`${url}/`);
    await page.reload();
    await expect.poll(() => header(page)).toContain('Operator');

    await button(page, 'Sign out').click();
    await expect.poll(() => header(page)).toContain('Viewer');

    for (const leave of [
      () => page.getByRole('link', { name: 'Lifts', exact: true }).click(),
      () => page.getByRole('link', { name: 'Lifts', exact: true }).click(),
      () => page.goBack(),
    ]) {
      await button(page, 'Sign in').click();
      await page.getByLabel('Token').waitFor();
      await leave();
      await expect.poll(() => page.getByLabel('Token').count()).toBe(0);
    }
    await button(page, 'Sign in').click();
    await page.getByLabel('Token').fill(` ${operatorUrl} `);
    await page.keyboard.press('Enter');
    await expect.poll(() => header(page)).toContain('Operator');
  });

  test('a wrong token leads to the form, and the right one gets in', async () => {
    const { url } = await serve(CLINIC);
    const page = await visit(`${url}/#token=wrong`);
    expect(await page.getByRole('alert').innerText()).toContain('did not accept that token');
    await page.getByLabel('Token').fill(TOKEN);
    await page.keyboard.press('Enter');
    await expect.poll(() => header(page)).toContain('Operator');
  });

  test('a lost server is shown, and one that returns with another token asks for it', async () => {
    const { server, url, operatorUrl } = await serve(CLINIC);
    const page = await visit(operatorUrl, { expectedErrors: /ERR_CONNECTION|WebSocket/ });
    await expect.poll(() => header(page)).toContain('Live');
    // The view and its chart are fetched on demand, and must be in before the server goes.
    await page.locator('[data-state="idle"]').waitFor();
    await server.close();
    await expect.poll(() => header(page)).toContain('Reconnecting');
    await serve(CLINIC, { port: Number(new URL(url).port), token: 'another' });
    expect(await page.getByRole('alert').innerText()).toContain('did not accept that token');
  });
});
