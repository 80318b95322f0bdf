import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startRelay } from '../../../server/socketio/inspector/relay';
import { relayFeed } from '../../../web/workbench/inspector/feed';
import { activeStates, button, describeInBrowser } from '../../support/browser';
import { record } from '../../support/feed';

test('hoistway/vue loads in Node, with no DOM', () => {
  const script = `console.log(Object.keys(await import('hoistway/vue')).join())`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
  expect(stdout.trim().split(',')).toEqual(expect.arrayContaining(['StateChart', 'useClient', 'useFrame']));
});

describeInBrowser('the built StateChart in an app with no plugins', (visit) => {
  let outDir, server, relay;

  beforeAll(async () => {
    outDir = mkdtempSync(join(tmpdir(), 'hoistway-app-'));
    const config = {
      configFile: false,
      logLevel: 'silent',
      root: join(import.meta.dirname, 'app'),
      build: { outDir, minify: false },
    };
    await build(config);
    relay = await startRelay(0);
    const proxy = { '/socket.io': { target: relay.url, ws: true, changeOrigin: true } };
    server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, proxy } });
  });

  afterAll(async () => {
    await server?.close();
    await relay?.close();
    rmSync(outDir, { recursive: true, force: true });
  });

  async function showing(prop) {
    const page = await visit(server.resolvedUrls.local[0]);
    await page.evaluate(`show({ ${prop} })`);
    await page.locator('[data-state="cold"]').waitFor();
    return page;
  }

  test('follows an actor through events and delays, until it stops', async () => {
    const page = await showing('actor');
    const seenAfter = async (step) => {
      await page.evaluate(`void ${step}`);
      return {
        active: (await activeStates(page)).at(-1),
        taken: await page.locator('[data-taken]').allTextContents(),
        timers: await page.locator('[data-timer]').count(),
      };
    };
    const heating = { active: 'heating', taken: ['BOIL'], timers: 1 };
    expect(await activeStates(page)).toEqual(['kettle', 'cold']);
    expect(await seenAfter(`actor.send({ type: 'BOIL' })`)).toEqual(heating);
    expect(await seenAfter(`actor.send({ type: 'POUR' })`)).toEqual(heating);
    expect(await seenAfter('clock.increment(60_000)')).toEqual({
      active: 'hot',
      taken: ['after 60000 ms'],
      timers: 0,
    });
    await seenAfter(`actor.send({ type: 'POUR' })`);
    expect(await seenAfter(`actor.send({ type: 'BOIL' })`)).toEqual(heating);
    expect(await seenAfter('actor.stop()')).toEqual({ ...heating, timers: 0 });
  });

  test('a page sends its actor to the inspector', async () => {
    const seen = record(relayFeed(relay.url));
    const page = await visit(server.resolvedUrls.local[0]);
    await page.evaluate(`inspect(actor, { url: location.origin }); actor.send({ type: 'BOIL' })`);
    await expect.poll(() => seen.steps.at(-1)?.transitions).toEqual(['kettle.cold:BOIL:0']);
  });

  test('zooms by the wheel, moves with a drag, and fits again', async () => {
    const page = await showing('machine');
    await page.addStyleTag({ content: '#pane { max-height: 300px }' });
    const box = () => page.locator('[data-state="heating"] > rect').first().boundingBox();
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    const fitted = await box();
    await page.mouse.move(380, 140);
    await page.mouse.wheel(0, -300);
    await expect.poll(async () => (await box()).width / fitted.width).toBeCloseTo(2, 1);
    const zoomed = await box();
    await page.mouse.down();
    await page.mouse.move(380, 180, { steps: 4 });
    await page.mouse.up();
    expect((await box()).y - zoomed.y).toBeCloseTo(40, 0);
    await button(page, 'Fit').click();
    expect(await box()).toEqual(fitted);
  });
});
