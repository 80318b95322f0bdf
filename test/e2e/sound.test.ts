import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../web/client/connect';
import { button, describeInBrowser, isLit } from '../support/browser';
import { harnessScript } from '../web/audio/harness';
import { serve, TOKEN } from './site';

const BUILDING = { lifts: [{ id: 'A', floors: { count: 4, spacing: 3 } }] };
/** Cues by their length in seconds. */
const [DEPARTURE, REFUSAL] = ['0.90', '0.32'];

/** Logs whether the browser holds sound back, and each sound that starts. */
function spy() {
  const probe = new AudioContext();
  void probe.resume();
  setTimeout(() => console.info(`audio ${probe.state}`), 300);
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    console.info(`start ${this.loop ? 'loop' : this.buffer.duration.toFixed(2)}`);
    start.apply(this, when);
  };
}

describeInBrowser('sound in a live page', (visit) => {
  /** The page reports through its console, because a script evaluated in it would count as a click. */
  async function open(script) {
    const site = await serve(BUILDING);
    const page = await visit(site.operatorUrl);
    const log = [];
    page.on('console', (message) => log.push(message.text()));
    await page.addInitScript(spy);
    if (script) await page.addInitScript(script);
    await page.reload();
    await expect.poll(() => log.find((line) => line.startsWith('audio'))).toBe('audio suspended');
    const other = await connect(site.url, { token: TOKEN, clock: site.clock });
    onTestFinished(() => other.close());
    async function ride(floor) {
      await other.request('A', floor);
      for (let state = 0; state < 4; state++) await site.finishState('A');
      site.clock.advance(100);
    }
    const started = () => log.filter((line) => line.startsWith('start')).map((line) => line.slice(6));
    return { ...site, page, log, other, ride, started };
  }

  test('after three arrivals before any click, the dashboard offers sound and plays only new ones', async () => {
    const { page, other, ride, started, inTime } = await open();
    for (const floor of [1, 2, 3]) await ride(floor);
    await inTime(() => isLit(page, 'Call A to 3')).toBe(false);
    await inTime(() => page.locator('[data-state="idle"][data-active="true"]').count()).toBeGreaterThan(0);
    await button(page, 'Turn sound on').click();
    await button(page, 'Sound').click();
    expect(started()).toEqual([]);

    await other.request('A', 0);
    await inTime(() => started().slice(0, 3).sort()).toEqual([DEPARTURE, 'loop', 'loop']);
    await expect
      .poll(() => page.getByRole('meter', { name: 'Working' }).evaluate((meter) => meter.value))
      .toBeGreaterThan(0.2);
  });

  test("a game's engine saves nothing up while the browser holds it back", async () => {
    const game = `${await harnessScript()};
      harness.connect(location.origin, { token: '${TOKEN}' }).then((client) => {
        globalThis.sound = harness.followSound(client);
        setInterval(() => console.info(client.lifts.get('A').state + ' at ' + client.lifts.get('A').activeFloor), 50);
      });`;
    const { page, log, other, ride, started, inTime } = await open(game);
    for (const floor of [0, 1, 2, 3]) {
      if (floor > 0) await ride(floor);
      await inTime(() => log.includes(`idle at ${floor}`)).toBe(true);
    }
    await page.getByRole('heading', { level: 1 }).click();
    await expect.poll(() => page.evaluate(() => globalThis.sound.enabled)).toBe(true);
    expect(started()).toEqual([]);
    await other.request('A', 0);
    await inTime(() => started().slice(0, 3).sort()).toEqual([DEPARTURE, 'loop', 'loop']);
  });

  test('a refusal sounds only for whoever asked, and after a reload sound comes on at the same volume, unmuted', async () => {
    const { page, other, started, inTime, server } = await open();
    await button(page, 'Turn sound on').click();
    await button(page, 'Sound').click();
    await page.getByRole('slider', { name: 'Volume' }).fill('0.35');
    await button(page, 'Mute').click();
    await page.keyboard.press('Escape');
    expect(await other.request('A', 99)).toMatchObject({ ok: false });
    await button(page, 'Sign out').click();
    await button(page, 'Call A to 2').click({ force: true });
    await inTime(started).toEqual([REFUSAL]);

    await page.goto(server.url);
    await button(page, 'Turn sound on').click();
    await button(page, 'Sound').click();
    expect(await page.getByRole('slider', { name: 'Volume' }).inputValue()).toBe('0.35');
    expect(await isLit(page, 'Mute')).toBe(false);
  });
});
