import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { describeInBrowser } from '../support/browser';
import { serve } from './site';

const DEMO = fileURLToPath(new URL('../../server/cli/demo.yaml', import.meta.url));
const SCREENS = [
  { width: 360, height: 740 },
  { width: 1024, height: 768 },
  { width: 1280, height: 720 },
  { width: 2560, height: 1440 },
];

/** Runs in the page. Finds text that is cut off with no way to scroll to it, and targets too small for a thumb. */
function layoutFaults() {
  const faults = [];
  const nameOf = (element) =>
    `${element.localName} "${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)}"`;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (element) => element.checkVisibility() && !element.closest('svg *, .visually-hidden, .skip, [inert]'),
    );

  for (const element of shown('main, nav'))
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`${nameOf(element)} scrolls sideways`);

  const range = document.createRange();
  // A folded value's preview is cut short on purpose.
  for (const element of shown('body :not(option, textarea, .tree [aria-expanded] > .value)'))
    for (const text of [...element.childNodes].filter((node) => node.data?.trim() && node instanceof Text)) {
      range.selectNode(text);
      const { left, right } = range.getBoundingClientRect();
      for (let holder = element; holder && left < right; holder = holder.parentElement) {
        const { overflowX } = getComputedStyle(holder);
        if (['auto', 'scroll'].includes(overflowX)) break;
        const edges = holder.getBoundingClientRect();
        const clips = overflowX !== 'visible' || holder.localName === 'button';
        if (clips && (left < edges.left - 1 || right > edges.right + 1))
          faults.push(`${nameOf(element)} is clipped`);
      }
    }

  if (matchMedia('(pointer: coarse)').matches)
    for (const element of shown('button, nav a, input, select, summary, [role=tab]')) {
      const { width, height } = (element.closest('label') ?? element).getBoundingClientRect();
      if (Math.min(width, height) < 43.5)
        faults.push(`${nameOf(element)} is ${Math.round(width)} × ${Math.round(height)}`);
    }
  return [...new Set(faults)];
}

describeInBrowser('the layout', (visit) => {
  test.for([
    { pointer: 'finger', screens: SCREENS.slice(0, 2) },
    { pointer: 'mouse', screens: SCREENS.slice(1) },
  ])('holds in every view, for a $pointer', { timeout: 120_000 }, async ({ pointer, screens }) => {
    const site = await serve(DEMO, {
      // The 3D picture is slow to draw, so its display is measured on the small screens alone.
      riders: pointer === 'finger' ? { combat: true } : undefined,
      scripts: { demoSightseer: createMachine({}) },
    });
    const page = await visit(site.operatorUrl, { hasTouch: pointer === 'finger', viewport: screens[0] });
    const tabs = page.getByRole('navigation', { name: 'Views' }).getByRole('link');
    await tabs.first().waitFor();
    const faults = [];
    for (const tab of await tabs.all()) {
      await tab.click();
      const view = await tab.innerText();
      await page
        .locator(`main[aria-label="${view}"] > :not(.waiting, .editor-loading, :has(> p.message))`)
        .first()
        .waitFor();
      await page
        .locator('.editor details')
        .evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
      for (const screen of screens) {
        await page.setViewportSize(screen);
        // Drawings measure their room in one frame, and are laid out in the next.
        await page.evaluate(
          () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
        );
        faults.push(
          ...(await page.evaluate(layoutFaults)).map((fault) => `${view} at ${screen.width}: ${fault}`),
        );
      }
      await page.setViewportSize(screens[0]);
    }
    expect(faults).toEqual([]);
  });

  test('floor names stay in view when the drawing is scrolled to its last lift', async () => {
    const floors = [
      { floor: 0, name: 'Lobby', height: 0 },
      { floor: 1, height: 4 },
    ];
    const lifts = [0, 1, 2, 3, 4, 5].map((x) => ({ id: `L${x}`, floors, shaft: { base: [5 * x, 0, 0] } }));
    const page = await visit((await serve({ lifts })).url, { viewport: SCREENS[0] });
    const last = page.getByRole('button', { name: 'Show lift L5' });
    await last.waitFor();
    expect((await last.boundingBox()).x).toBeGreaterThan(360);
    await last.scrollIntoViewIfNeeded();
    const name = page.getByRole('region', { name: 'Building elevation' }).getByText('Lobby');
    expect((await name.boundingBox()).x).toBeGreaterThan(0);
  });
});
