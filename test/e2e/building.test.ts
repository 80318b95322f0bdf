import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../web/client/connect';
import { activeStates, button, describeInBrowser, isLit, reading } from '../support/browser';
import { CLINIC, serve, TOKEN } from './site';

const DEPOT = {
  lifts: [{ id: 'goods', floors: { count: 3, spacing: 4 } }],
  compartments: [{ id: 'crate', lift: 'goods' }],
};

const drawnY = async (locator) => (await locator.boundingBox()).y;

describeInBrowser('the building view', (visit) => {
  test("the cabin's chart opens plain at 1280 × 800, with text of 11 px or more", async () => {
    const page = await visit((await serve(CLINIC)).operatorUrl, { viewport: { width: 1280, height: 800 } });
    await page.locator('[data-state="idle"]').waitFor();
    const smallestPx = () =>
      page
        .locator('.state-chart tspan')
        .evaluateAll((spans) =>
          Math.min(
            ...spans.map((span) => parseFloat(getComputedStyle(span).fontSize) * span.getScreenCTM().a),
          ),
        );
    await expect.poll(async () => +(await smallestPx()).toFixed(2)).toBeGreaterThanOrEqual(11);
    expect(await page.locator('.chart-guard').count()).toBe(0);
    await button(page, 'Full detail').click();
    await page.getByText('[isFreeToLeave]').first().waitFor();
  });

  test('a called lift lights its button, runs through its chart and stops at the landing', async () => {
    const { operatorUrl, finishState, inTime } = await serve(CLINIC);
    const page = await visit(operatorUrl);
    const cabin = page.locator('[data-cabin="South"]');
    const underButton = async (floor) =>
      (await drawnY(cabin)) - (await drawnY(button(page, `Call South to ${floor}`)));
    const atLanding = await underButton('G');
    expect(await page.getByRole('button', { name: /^Call / }).count()).toBe(5);

    await button(page, 'Call South to Theatre').click();
    await expect.poll(() => isLit(page, 'Call South to Theatre')).toBe(true);
    expect(await isLit(page, 'Send South to Theatre')).toBe(true);
    expect(await isLit(page, 'Call South to Wards')).toBe(false);
    for (const state of ['moving', 'opening', 'open', 'closing']) {
      await expect.poll(() => activeStates(page)).toContain(state);
      await finishState('South');
    }
    await expect.poll(() => activeStates(page)).toEqual(['normal', 'cabin', 'idle']);
    await inTime(() => reading(page, 'Height')).toBe('11.00 m');
    await inTime(() => isLit(page, 'Call South to Theatre')).toBe(false);
    expect(await reading(page, 'Floor')).toBe('Theatre');
    expect(await underButton('Theatre')).toBeCloseTo(atLanding, 0);
  });

  test('a second browser that joins in mid-trip shows the same', async () => {
    const { url, operatorUrl, clock, finishState, inTime } = await serve(CLINIC);
    const operator = await connect(url, { token: TOKEN, clock });
    onTestFinished(() => operator.close());
    const first = await visit(operatorUrl);
    await button(first, 'Call South to Theatre').press('Enter');
    await expect.poll(() => activeStates(first)).toContain('travelling');
    clock.advance(3000);

    const second = await visit(url);
    await expect.poll(() => activeStates(second)).toEqual(await activeStates(first));
    await expect.poll(() => isLit(second, 'Call South to Theatre')).toBe(true);

    // Two pages cannot be read at one instant, so the cabin is held still.
    await operator.command({ do: 'pause', lift: 'South' });
    await inTime(() => operator.lifts.get('South').state).toBe('paused');
    const { height } = operator.lifts.get('South');
    expect(height).toBeCloseTo(4.3, 0);
    for (const page of [first, second])
      await inTime(() => reading(page, 'Height')).toBe(`${height.toFixed(2)} m`);

    await operator.command({ do: 'resume', lift: 'South' });
    await finishState('South');
    for (const page of [first, second]) await expect.poll(() => activeStates(page)).toContain('opening');
    for (const page of [first, second]) {
      await inTime(() => reading(page, 'Height')).toBe('11.00 m');
    }
  });

  test('a toggled box lowers and opens, and nothing is redrawn once it rests', async () => {
    const { operatorUrl, clock, inTime } = await serve(DEPOT);
    const page = await visit(operatorUrl);
    const stowedY = await drawnY(page.locator('[data-box="crate"]'));
    await button(page, 'Toggle crate').click();
    await expect.poll(() => activeStates(page)).toEqual(['compartment', 'lowering']);
    clock.advance(3000);
    await expect.poll(() => activeStates(page)).toEqual(['compartment', 'open']);
    await inTime(() => reading(page, 'Door')).toBe('90°');
    expect(await reading(page, 'Lowered')).toBe('1.20 m');
    expect(await drawnY(page.locator('[data-box="crate"]'))).toBeGreaterThan(stowedY + 10);

    const framesAskedFor = () =>
      page.evaluate(async () => {
        const real = window.requestAnimationFrame.bind(window);
        let count = 0;
        window.requestAnimationFrame = (callback) => (count++, real(callback));
        for (let frame = 0; frame < 5; frame++) await new Promise(real);
        return count;
      });
    await inTime(framesAskedFor).toBe(0);
  });

  test('a refusal is put in words, and does not follow to another view', async () => {
    const { operatorUrl } = await serve(DEPOT);
    const page = await visit(operatorUrl);
    await button(page, 'Send goods to 2').click();
    await expect.poll(() => activeStates(page)).toContain('moving');
    await button(page, 'Toggle crate').click();
    expect(await page.getByRole('alert').innerText()).toMatch(/^Could not toggle crate\.\s+.*stands still/);
    await page.getByRole('link', { name: 'Map', exact: true }).click();
    await expect.poll(() => page.getByRole('alert').count()).toBe(0);
  });

  test('markup in names stays text, and a phone does not scroll sideways', async () => {
    const [id, name] = ['<img src=x onerror=alert(1)>', '<b>Top</b> & "more"'];
    const floors = [
      { floor: 0, height: 0 },
      { floor: 1, name, height: 4 },
    ];
    const { operatorUrl } = await serve({ name: '<i>Tower</i>', lifts: [{ id, floors }] });
    const page = await visit(operatorUrl, { viewport: { width: 360, height: 740 } });
    await button(page, `Call ${id} to ${name}`).click();
    await expect
      .poll(() => page.getByRole('status', { name: 'State' }).innerText())
      .toBe(`Moving to ${name}`);
    expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe('<i>Tower</i>');
    expect(await page.locator('main img, b, i').count()).toBe(0);
    expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBe(360);
  });
});
