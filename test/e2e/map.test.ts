import { expect, test } from 'vitest';
import { button, describeInBrowser } from '../support/browser';
import { serve, TOKEN } from './site';

const floors = { count: 3 };
const TOWN = {
  lifts: [
    { id: 'west', floors, shaft: { base: [-200, 0, 0] } },
    { id: 'middle', floors },
    { id: 'east', floors, shaft: { base: [200, 0, 0] } },
    { id: 'elsewhere', floors, bucket: 7 },
  ],
};
const picked = (page) => page.getByRole('group', { name: 'Picked' }).innerText();
const row = (page, name) => page.getByRole('row', { name }).innerText();

describeInBrowser('the map', (visit) => {
  test('a lift is picked by pointer, also after a zoom, a drag and a fit, or by keyboard', async () => {
    const { url } = await serve(TOWN);
    const page = await visit(`${url}/#/map`);
    const { x, y, width, height } = await page.locator('canvas').boundingBox();
    const [midX, midY] = [x + width / 2, y + height / 2];
    const eastPx = (width * 200) / 480;
    await page.mouse.click(midX + eastPx, midY);
    await expect.poll(() => picked(page)).toMatch(/Lift east.*At 200, 0 · chunk 1, 0/s);

    await button(page, 'Zoom in').click();
    await page.mouse.move(midX, midY);
    await page.mouse.down();
    await page.mouse.move(midX + 100, midY, { steps: 3 });
    await page.mouse.up();
    expect(await picked(page)).toContain('east');
    await page.mouse.click(midX + 100, midY);
    await expect.poll(() => picked(page)).toContain('Lift middle');

    await button(page, 'Fit').click();
    await page.mouse.click(midX - eastPx, midY);
    await expect.poll(() => picked(page)).toContain('Lift west');

    await button(page, 'east').press('Enter');
    expect(page.url()).toContain('#/map?lift=east');
    expect(await page.getByRole('list', { name: 'Legend' }).innerText()).toContain('Only an operator');
  });

  test('an operator follows players, one bucket at a time', async () => {
    const { url, server } = await serve(TOWN);
    server.players.set('p1', { position: [-150, 10, 0], bucket: 0, alive: true });
    const page = await visit(`${url}/#/map?token=${TOKEN}`);
    expect(await row(page, 'p1')).toMatch(/p1\s+2\s+−150, 10\s+−2, 0/);
    server.players.set('p1', { position: [0, 10, 0] });
    await expect.poll(() => row(page, 'p1')).toMatch(/p1\s+3\s/);
    expect(await button(page, 'elsewhere').count()).toBe(0);

    await page.getByLabel('Bucket').selectOption('7');
    await button(page, 'elsewhere').waitFor();
    expect(await page.getByRole('row', { name: 'p1' }).count()).toBe(0);
  });
});
