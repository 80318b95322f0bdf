import vue from '@vitejs/plugin-vue';
import Elk from 'elkjs/lib/elk.bundled.js';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { cabinMachine } from '../../../machines/lift/cabin';
import { serviceMachine } from '../../../machines/service/service';
import { chartGraph } from '../../../machines/workbench/graph';
import { layoutChart } from '../../../machines/workbench/layout';
import { chartLayouts } from '../../../web/workbench/charts/layoutsPlugin';
import { legacyXState } from '../../../web/workbench/inspector/feed/legacyXState';
import { clinicMachine, largeMachine } from '../../machines/workbench/clinic';
import { playerMachine } from '../../machines/workbench/player';
import { activeStates, button, describeInBrowser } from '../../support/browser';

const wholeChart = (page) => page.getByRole('button', { name: 'Full detail' }).click();
const taken = (page) =>
  page.locator('[data-taken]').evaluateAll((lines) => lines.map((line) => line.textContent));

const drawnStates = (page) =>
  page.locator('[data-state]').evaluateAll((all) => all.map(({ dataset }) => dataset.state).join(' '));
const draws = (page, states) => expect.poll(() => drawnStates(page), { timeout: 15_000 }).toBe(states);
const show = (page, machine, active = []) =>
  page.evaluate((props) => window.show(props), { chart: chartGraph(machine), active });

describeInBrowser('a chart in a page', (visit) => {
  let outDir, server, url, bundled, player;

  beforeAll(async () => {
    outDir = mkdtempSync(join(tmpdir(), 'hoistway-charts-'));
    const config = {
      configFile: false,
      logLevel: 'silent',
      root: join(import.meta.dirname, 'page'),
      build: { outDir },
    };
    const { output } = await build({ ...config, plugins: [vue(), legacyXState(), chartLayouts()] });
    bundled = output
      .filter(
        (file) =>
          file.isEntry || output.some((entry) => entry.isEntry && entry.imports.includes(file.fileName)),
      )
      .flatMap((file) => file.moduleIds);
    server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    url = server.resolvedUrls.local[0];
    player = await layoutChart(chartGraph(playerMachine), new Elk());
  });

  afterAll(async () => {
    await server?.close();
    rmSync(outDir, { recursive: true, force: true });
  });

  test('loads neither ELK nor XState until a chart needs them', () => {
    expect(bundled.some((id) => id.endsWith('drawing.ts'))).toBe(true);
    expect(bundled.filter((id) => /node_modules\/(elkjs|xstate)\//.test(id))).toEqual([]);
  });

  test('draws every line of text within the width that was set aside for it', async () => {
    const page = await visit(url);
    const states = { 'ожидание оплаты': { on: { длдл: 'αναμονή' } }, αναμονή: {} };
    const foreign = await layoutChart(chartGraph(createMachine({ initial: 'αναμονή', states })), new Elk());
    const ours = Object.values(await page.evaluate('layouts')).flatMap(({ plain, full }) => [plain, full]);
    for (const layout of [...ours, player, foreign]) {
      await page.evaluate((given) => window.draw(given), layout);
      const lines = [...layout.states, ...layout.edges].flatMap((part) => part.lines);
      const widths = await page
        .locator('text')
        .evaluateAll((all) => all.map((text) => text.getComputedTextLength()));
      expect(widths).toHaveLength(lines.length);
      expect(lines.filter((line, index) => widths[index] > line.width + 1)).toEqual([]);
    }
  });

  test('zooms and fits, and shows time left and coverage', async () => {
    const page = await visit(url);
    const timers = [{ state: 'cabin.doors.open', since: 0, dueAt: 1000 }];
    const showAt = (now) =>
      page.evaluate((props) => window.show(props), {
        chart: chartGraph(cabinMachine),
        timers,
        now,
        covered: ['cabin.idle::1'],
      });
    const bar = async () => Number(await page.locator('[data-timer]').getAttribute('width'));
    await showAt(0);
    const full = await bar();
    await showAt(750);
    expect((await bar()) / full).toBeCloseTo(0.25);
    expect(await page.locator('.chart-edge[data-covered="true"]').count()).toBe(1);
    await page.locator('.chart-stage').press('+');
    expect(await page.locator('[data-zoomed]').count()).toBe(1);
    await page.getByRole('button', { name: 'Fit' }).click();
    expect(await page.locator('[data-zoomed]').count()).toBe(0);
  });

  test('a sandbox of the cabin starts in the given states, runs real guards and undoes', async () => {
    const page = await visit(url);
    await page.evaluate((props) => window.sandbox(props), {
      chart: chartGraph(cabinMachine),
      active: ['cabin', 'cabin.moving', 'cabin.moving.travelling'],
    });
    await wholeChart(page);
    await page.locator('[data-fires="cabin.moving.travelling:POWER_OFF:0"]').first().click();
    await page.getByRole('button', { name: 'RESUME', exact: true }).click();
    expect(await page.locator('.outcome').textContent()).toContain('refused: not_paused');
    expect(await activeStates(page)).toEqual(['cabin', 'moving', 'paused']);
    await page.getByRole('button', { name: 'Undo' }).click({ clickCount: 2 });
    expect(await activeStates(page)).toEqual(['cabin', 'moving', 'travelling']);
  });

  test('a sandbox can start in any state of the cabin or the service', async () => {
    const page = await visit(url);
    for (const chart of [cabinMachine, serviceMachine].map(chartGraph)) {
      for (const { id, key } of chart.states.filter(({ kind }) => kind === 'atomic')) {
        await page.evaluate((props) => (window.unmount(), window.sandbox(props)), { chart, active: [id] });
        await expect.poll(() => activeStates(page), { interval: 10 }).toContain(key);
      }
    }
  });

  test('a sandbox of a foreign chart offers guarded branches, and takes always and done itself', async () => {
    const form = createMachine({
      id: 'form',
      initial: 'blank',
      states: {
        blank: { on: { TYPE: 'editing' } },
        editing: { on: { SEND: [{ guard: 'isValid', target: 'sending' }, { target: 'blank' }] } },
        sending: {
          initial: 'packing',
          states: { packing: { always: 'gone' }, gone: { type: 'final' } },
          onDone: 'sent',
        },
        sent: {},
      },
    });
    const page = await visit(url);
    await page.evaluate((props) => window.sandbox(props), {
      chart: chartGraph(form),
      active: ['form', 'form.editing'],
    });
    await page.locator('[data-fires="form.editing:SEND:0"][tabindex]').press('Enter');
    expect(await activeStates(page)).toEqual(['form', 'sent']);
    await page.getByRole('button', { name: 'Reset' }).click();
    await expect.poll(() => activeStates(page)).toEqual(['form', 'editing']);
  });

  test('collapses, focuses and opens an invoked chart by keyboard, and finds the way back', async () => {
    const page = await visit(url);
    await show(page, clinicMachine, ['clinic', 'clinic.care', 'clinic.care.exam']);
    await button(page, 'Collapse care').press('Enter');
    await draws(page, 'clinic desk care home');
    expect(await activeStates(page)).toEqual(['clinic', 'care']);
    await page.keyboard.press('Space');
    await draws(page, 'clinic desk care exam ward awake asleep back home');
    await button(page, 'Focus on care').press('Enter');
    await draws(page, 'care exam ward awake asleep back');
    await page.locator('[data-opens="scan"]').click();
    await draws(page, 'scanner warm busy');
    await page.keyboard.press('Escape');
    await draws(page, 'care exam ward awake asleep back');
    await button(page, 'Back to clinic').click();
    await draws(page, 'clinic desk care exam ward awake asleep back home');
  });

  test('opens a large chart collapsed, and expands it to follow or to show what was found', async () => {
    const page = await visit(url);
    const inRoom = (wing, room) => ['large', `large.${wing}`, `large.${wing}.${room}`];
    await show(page, largeMachine, inRoom('wing1', 'room3'));
    await draws(page, 'large wing0 wing1 wing2 wing3');
    const isInSight = async (id) => {
      const state = page.locator(`[data-state-id="${id}"]`);
      const [box, stage] = [await state.boundingBox(), await page.locator('.chart-stage').boundingBox()];
      return box.y >= stage.y && box.y + box.height <= stage.y + stage.height;
    };
    await page.locator('#pane').evaluate(({ style }) => (style.height = '300px'));
    await button(page, 'Follow the active state').click();
    expect(await isInSight('large.wing1.room3')).toBe(true);
    await show(page, largeMachine, inRoom('wing2', 'room11'));
    expect(await isInSight('large.wing2.room11')).toBe(true);
    expect(await drawnStates(page)).toContain('wing1 wing2');

    await page.locator('.chart-stage').press('/');
    await page.keyboard.type('ROOM7');
    expect(await page.locator('[data-found]').count()).toBe(4);
    await page.keyboard.press('Enter');
    expect(await isInSight('large.wing0.room7')).toBe(true);
    expect(await page.locator('.chart-tools [role="status"]').textContent()).toBe('1 of 4');
  });

  test('says so when a chart is too big to draw', async () => {
    const states = Object.fromEntries(Array.from({ length: 301 }, (_, index) => [`s${index}`, {}]));
    const page = await visit(url);
    await page.evaluate(
      (chart) => window.show({ chart }),
      chartGraph(createMachine({ initial: 's0', states })),
    );
    expect(await page.getByRole('alert').textContent()).toContain('too big to draw: it has 302 states');
  });

  test('keeps markup in a description as text', async () => {
    const page = await visit(url);
    await page.evaluate((given) => window.draw(given), player);
    expect(await page.locator('[data-state="off"] > title').textContent()).toBe('Silent <b>and</b> dark.');
  });

  test('follows the replicated state while the feed is silent', async () => {
    const page = await visit(url);
    await page.evaluate(() => window.follow('lift', 'A'));
    expect(await activeStates(page)).toEqual(['normal', 'cabin', 'idle']);
    for (const [state, active] of [
      [{ state: 'moving' }, 'normal cabin moving travelling'],
      [{ state: 'moving', operatorPaused: true }, 'normal cabin moving braking'],
      [
        { state: 'moving', target: 1, leg: { to: 9 }, service: 'fire_recall' },
        'fire_recall cabin moving braking',
      ],
      [{ state: 'paused' }, 'normal cabin moving paused'],
      [{ state: 'open', doorsHeld: true }, 'normal cabin doors held'],
      [{ state: 'open', overloaded: true }, 'normal cabin doors overloaded'],
      [{ state: 'open', restrictions: ['waitsOpen'], service: 'reserved' }, 'reserved cabin doors waiting'],
      [{ state: 'open', obstructed: true }, 'normal cabin doors obstructed'],
      [{ state: 'open', obstructed: true, dueAt: 9 }, 'normal cabin doors nudgeDue'],
      [{ state: 'closing', nudging: true, doorFrom: 1 }, 'normal cabin doors nudging'],
      [{ state: 'closing' }, 'normal cabin doors closing'],
    ]) {
      await page.evaluate((next) => window.replicate('A', next), state);
      expect(await activeStates(page)).toEqual(active.split(' '));
    }
  });

  test('lights the transitions last taken, and keeps them through an ignored event', async () => {
    const page = await visit(url);
    await page.evaluate(() => window.follow('lift', 'A'));
    await wholeChart(page);
    const leaving = chartGraph(cabinMachine).transitions.find(({ guard }) => guard === 'isFreeToLeave');
    const active = ['cabin', 'cabin.moving', 'cabin.moving.travelling'];
    for (const step of [
      { active, transitions: ['cabin:PRESS:3', leaving.id], event: 'PRESS' },
      { active, transitions: [], event: 'DWELL_OVER' },
    ]) {
      await page.evaluate((given) => window.feed(given), step);
      expect(await activeStates(page)).toEqual(['normal', 'cabin', 'moving', 'travelling']);
      expect((await taken(page)).join(' ')).toBe('PRESS #4 [else] / light always #2 [isFreeToLeave]');
      expect(await page.locator('[data-lit]').count()).toBe(1);
    }
  });

  test('lets go of a subject when another is chosen, and when it is removed', async () => {
    const page = await visit(url);
    await page.evaluate(() => window.follow('lift', 'A'));
    await page.evaluate(() => window.feed({ active: ['cabin', 'cabin.idle'], transitions: [], event: null }));
    await page.evaluate(() => window.follow('compartment', 'van'));
    expect(await activeStates(page)).toEqual(['compartment', 'lowering']);
    expect(await page.evaluate('subscriptions()')).toEqual({ watched: ['van'], listening: true });
    await page.evaluate('unmount()');
    expect(await page.evaluate('subscriptions()')).toEqual({ watched: [], listening: false });
  });

  test('takes its colours from the page, or else from the colour scheme', async () => {
    const page = await visit(url);
    await page.evaluate(() => window.follow('lift', 'A'));
    const outline = () =>
      page.locator('[data-state="idle"] > rect').evaluate((box) => getComputedStyle(box).stroke);
    const light = await outline();
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await outline()).not.toBe(light);
    await page.addStyleTag({ content: ':root { color-scheme: light }' });
    expect(await outline()).toBe(light);
    await page.addStyleTag({ content: ':root { --accent: rgb(1, 2, 3) }' });
    expect(await outline()).toBe('rgb(1, 2, 3)');
  });
});
