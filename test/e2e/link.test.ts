import { expect, test } from 'vitest';
import { button, describeInBrowser, isLit, reading } from '../support/browser';
import { CLINIC, serve } from './site';

const status = (page) => page.getByRole('status', { name: 'Connection' }).innerText();
const stale = (page) => page.getByRole('region', { name: 'Stale data' });
const filter = (page) => page.getByRole('main').evaluate((main) => getComputedStyle(main).filter);

describeInBrowser('the link', (visit) => {
  test('a dropped link leaves aging grey data in this browser alone, and catches up when restored', async () => {
    const { operatorUrl, inTime } = await serve(CLINIC);
    const [page, other] = await Promise.all([visit(operatorUrl), visit(operatorUrl)]);
    await button(page, 'Call North to Wards').waitFor();
    await button(page, 'Settings').click();
    await button(page, 'Drop the link').click();
    await page.keyboard.press('Escape');
    expect(await status(page)).toBe('Reconnecting');
    expect(await filter(page)).toContain('grayscale');

    await button(other, 'Call North to Wards').click();
    await inTime(() => isLit(other, 'Call North to Wards')).toBe(true);
    await expect.poll(() => stale(page).innerText()).toMatch(/is [1-9]\d* s old/);
    expect(await isLit(page, 'Call North to Wards')).toBe(false);

    await button(page, 'Settings').click();
    await page.getByLabel('Added round trip').fill('300');
    await page.keyboard.press('Escape');
    await button(page, 'Restore the link').click();
    await expect.poll(() => status(page)).toMatch(/Live\s*\+300 ms/);
    await expect.poll(() => isLit(page, 'Call North to Wards')).toBe(true);
    expect(await filter(page)).toBe('none');
  });

  test('a trip that is heard of late never reads faster than the lift goes', async () => {
    const lifts = [{ id: 'A', floors: { count: 5 } }];
    const { operatorUrl, server } = await serve({ lifts }, { clock: undefined });
    const page = await visit(operatorUrl);
    await button(page, 'Settings').click();
    await page.getByLabel('Added round trip').fill('1600');
    await page.keyboard.press('Escape');
    await page.locator('[data-reading="Speed"]').evaluate((speed) => {
      window.fastest = 0;
      const note = () => (window.fastest = Math.max(window.fastest, parseFloat(speed.textContent)));
      new MutationObserver(note).observe(speed, { childList: true, characterData: true, subtree: true });
    });
    await server.scope('game').goTo('A', 4);
    await expect.poll(async () => parseFloat(await reading(page, 'Height'))).toBe(14);
    expect(await page.evaluate(() => window.fastest)).toBe(4);
  });

  test('a link that dies without closing is noticed and replaced', async () => {
    const { operatorUrl } = await serve(CLINIC);
    const page = await visit(operatorUrl);
    let isDead = false;
    await page.routeWebSocket(/socket\.io/, (socket) => {
      const server = socket.connectToServer();
      const diesHere = !isDead;
      server.onMessage((message) => (isDead && diesHere ? undefined : socket.send(message)));
    });
    await page.reload();
    await expect.poll(() => status(page)).toBe('Live');
    const noticed = page.evaluate(
      () =>
        new Promise((resolve) => {
          new MutationObserver(() => {
            const banner = document.querySelector('[aria-label="Stale data"]');
            if (banner) resolve(banner.textContent);
          }).observe(document.body, { childList: true, subtree: true });
        }),
    );
    isDead = true;
    expect(await noticed).toMatch(/The connection is lost.*is \d+ s old/s);
    await expect.poll(() => status(page)).toBe('Live');
  });
});
