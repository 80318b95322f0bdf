import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createAdaptorServer } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { button, describeInBrowser, isLit } from '../support/browser';
import { codeIn } from '../support/codeBlocks';

const WORKER = `
import { connect } from 'hoistway/client';
import { createEngine } from 'hoistway/engine';

const engine = await createEngine({ building: { lifts: [{ id: 'A', floors: { count: 3 } }] } });
const client = await connect(() => engine.open());
client.on('updated', ({ state, height }) => {
  if (state === 'opening') postMessage({ height, scope: self.constructor.name, format: engine.save().format });
});
await client.command({ do: 'goto', lift: 'A', floor: 1, travelMs: 200 });`;

/** Runs in the page. Keeps the loudest sample that reaches the speakers. */
function listenToSpeakers() {
  const { connect } = AudioNode.prototype;
  window.loudest = 0;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const meter = connect.call(this, new AnalyserNode(this.context));
      const samples = new Float32Array(meter.fftSize);
      setInterval(() => {
        meter.getFloatTimeDomainData(samples);
        window.loudest = Math.max(window.loudest, ...samples);
      }, 20);
    }
    return connect.call(this, target, ...rest);
  };
}

describeInBrowser('the engine in a browser, from static files', (visit) => {
  let folder, http, url;
  const publish = (root, name, input?) =>
    build({
      root,
      base: './',
      configFile: false,
      logLevel: 'error',
      build: {
        outDir: join(folder, name),
        rolldownOptions: { input, output: { entryFileNames: '[name].js' } },
      },
    });

  beforeAll(async () => {
    // Within the package, so that `hoistway` resolves to its build.
    mkdirSync('test/.output', { recursive: true });
    folder = mkdtempSync(resolve('test/.output/static-'));
    const sources = {
      'index.html': '<link rel="icon" href="data:,">',
      'manual.ts': `${codeIn('docs/engine.md', 'localStorage')}\nwindow.client = client;`,
      'worker.js': WORKER,
    };
    for (const [name, text] of Object.entries(sources)) writeFileSync(join(folder, name), text);
    await publish('docs/examples/singlePlayer', 'game');
    for (const name of ['manual.ts', 'worker.js'])
      await publish(folder, name.split('.')[0], join(folder, name));
    http = createAdaptorServer({
      fetch: new Hono().use(serveStatic({ root: folder })).fetch,
      overrideGlobalObjects: false,
    });
    await once(http.listen(0, '127.0.0.1'), 'listening');
    url = `http://127.0.0.1:${http.address().port}`;
  });
  afterAll(() => {
    http?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  test('the example carries a player up with sound, and goes on after a reload in mid-trip', async () => {
    const page = await visit(url, { viewport: { width: 800, height: 560 } });
    await page.addInitScript(listenToSpeakers);
    await page.goto(`${url}/game/`);
    const status = () => page.locator('output').textContent();
    const height = async () => Number(/[\d.]+/.exec(await status())?.[0]);
    await expect.poll(status).toBe('On a landing, 0.00 m up');
    expect(await page.evaluate('loudest')).toBe(0);

    await page.keyboard.down('ArrowRight');
    // Called again and again, so that a slow page cannot miss the doors.
    const callAndLook = async () => (await button(page, '0').click(), status());
    await expect.poll(callAndLook, { interval: 500 }).toContain('In the lift');
    await button(page, '3').click();
    await expect.poll(height, { interval: 50 }).toBeGreaterThan(1);
    await page.keyboard.up('ArrowRight');
    expect(await page.evaluate('loudest')).toBeGreaterThan(0.01);

    const before = await height();
    await page.reload();
    await expect.poll(status).toContain('In the lift');
    const after = await height();
    expect(after).toBeGreaterThanOrEqual(before);
    expect(after).toBeLessThan(10.5);
    expect(await isLit(page, '3')).toBe(true);
    await page.screenshot({ path: 'test/.output/singlePlayer.png' });
    await page.keyboard.down('ArrowLeft');
    await expect.poll(status, { interval: 200 }).toBe('On a landing, 10.50 m up');
    expect(await page.evaluate('loudest')).toBeGreaterThan(0.01);
  });

  test('the example keeps a save that it cannot read, says why, and starts a new game', async () => {
    const page = await visit(url);
    const save = JSON.stringify({ format: 'hoistway-save', version: 99 });
    await page.evaluate((text) => localStorage.setItem('lifts', text), save);
    await page.goto(`${url}/game/`);
    await expect.poll(() => page.locator('output').textContent()).toBe('On a landing, 0.00 m up');
    expect(await page.getByRole('alert').textContent()).toContain('made by a newer Hoistway');
    expect(await page.evaluate(() => localStorage.getItem('lifts, unreadable'))).toBe(save);
  });

  test("the manual's first code block keeps its lift across a reload", async () => {
    const page = await visit(url);
    const run = () => page.evaluate(`import('/manual/manual.js').then(() => client.lifts.get('A').height)`);
    await run();
    await page.waitForFunction(`client.lifts.get('A').height > 1`);
    await page.reload();
    expect(await run()).toBeGreaterThan(1);
  });

  test('the engine runs a trip and saves in a Web Worker', async () => {
    const page = await visit(url);
    const heard = await page.evaluate(
      () =>
        new Promise((onMessage, onerror) => {
          const worker = new Worker('/worker/worker.js', { type: 'module' });
          Object.assign(worker, { onerror, onmessage: ({ data }) => onMessage(data) });
        }),
    );
    expect(heard).toEqual({ height: 3.5, scope: 'DedicatedWorkerGlobalScope', format: 'hoistway-save' });
  });
});
