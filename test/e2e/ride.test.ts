import axe from 'axe-core';
import { expect, test } from 'vitest';
import { button, describeInBrowser } from '../support/browser';
import { serve, TOKEN } from './site';

const BUILDING = {
  profiles: { default: { cruiseSpeed: 6, doorOpenMs: 400, doorDwellMs: 2000, doorCloseMs: 400 } },
  lifts: [
    {
      id: 'A',
      cabin: { width: 2.4, depth: 2.4, height: 2.4 },
      floors: [
        { floor: 0, name: 'Lobby', height: 0 },
        { floor: 1, name: 'Roof', height: 4 },
      ],
    },
  ],
};
// The weapon lies where a rider who walks into the shut door comes to rest.
const RIDERS = { combat: true, spawns: [[0, -4, 0]], weapons: [[0, -1.7, 0]] };
const SMALL = { viewport: { width: 480, height: 400 } };
const PATIENT = { timeout: 40_000 };

const read = (page, name) => page.locator(`[data-hud="${name}"]`).innerText();
const shows = (page, name, words) => expect.poll(() => read(page, name), PATIENT).toMatch(words);
const hold = (page, ...keys) => Promise.all(keys.map((key) => page.keyboard.down(key)));
const rideUrl = (url) => `${url}/#/ride?token=${TOKEN}`;

/** Notices pass, so each is recorded as it appears. */
async function recordNotices(page) {
  await page.getByRole('log', { name: 'Notices' }).evaluate((log) => {
    window.notices = [];
    new MutationObserver(() => window.notices.push(log.textContent)).observe(log, { childList: true });
  });
  return () => page.evaluate(() => window.notices.join('\n'));
}

describeInBrowser('the Ride view', (visit) => {
  test('a rider sees what holds its lift, and closes the doors', async () => {
    const building = { ...BUILDING, profiles: { default: { doorOpenMs: 100, doorDwellMs: 60_000 } } };
    const { url, server } = await serve(building, { riders: { spawns: [[0, 0, 0]] }, clock: undefined });
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const give = (verb, body) =>
      fetch(`${url}/api/lifts/A/${verb}`, { method: 'POST', headers, body: JSON.stringify(body) });
    const page = await visit(rideUrl(url), SMALL);
    await shows(page, 'place', 'In lift A');
    const notices = await recordNotices(page);
    await give('lockFloor', { floor: 1, value: true });
    await give('holdDoors', { value: true });
    await shows(page, 'warnings', 'Doors held · Floor Roof locked');
    await shows(page, 'prompt', 'Close the doors');
    // The keys play on when a button of the top bar has taken the focus.
    await button(page, 'Turn sound on').click();
    await button(page, 'Sound').waitFor();
    await page.keyboard.press('r');
    await expect.poll(notices, PATIENT).toContain('Could not close the doors. The doors are held open.');
    await give('holdDoors', { value: false });
    await page.keyboard.press('r');
    await shows(page, 'lift', 'Idle at Lobby');
    await give('alarm', { value: true });
    await shows(page, 'warnings', 'Fire recall');
    server.riders.teleport(server.riders.all()[0].id, [0, -20, 0]);
    await expect.poll(notices, PATIENT).toContain('You were moved');
    expect(await notices()).not.toContain('respawned');
  }, 60_000);

  test('on a phone, a rider walks up to a lift, calls it and presses a floor, by touch alone', async () => {
    const building = { ...BUILDING, profiles: { default: { doorOpenMs: 100, doorDwellMs: 60_000 } } };
    const { url } = await serve(building, { riders: { spawns: [[0, -4, 0]] }, clock: undefined });
    const page = await visit(rideUrl(url), {
      viewport: { width: 360, height: 640 },
      hasTouch: true,
      isMobile: true,
    });
    const screen = await page.context().newCDPSession(page);
    async function walkUntil(name, words) {
      const { x, y } = await button(page, 'Forward').boundingBox();
      await screen.send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints: [{ x: x + 20, y: y + 20 }],
      });
      await shows(page, name, words);
      await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await shows(page, 'place', 'Lobby landing');
    await walkUntil('prompt', 'Call lift A');
    await button(page, 'Call lift A').tap();
    await walkUntil('place', 'In lift A');
    await button(page, '1 Roof').tap();
    await page.locator('kbd.lit', { hasText: '1' }).waitFor(PATIENT);
  }, 90_000);

  test('two players board a lift and ride it, and one eliminates the other, who respawns', async () => {
    const { url } = await serve(BUILDING, { riders: RIDERS, clock: undefined });
    const both = await Promise.all([visit(rideUrl(url), SMALL), visit(rideUrl(url), SMALL)]);
    const [shooter, target] = both;
    for (const page of both) await shows(page, 'riders', '2 riders');
    const [shooterNotices, targetNotices] = await Promise.all(both.map(recordNotices));

    // Keys stay down and walls do the stopping, so that no step depends on the frame rate.
    for (const page of both) await hold(page, 'w');
    for (const page of both) await shows(page, 'prompt', /E Call lift A\s+G Pick up the weapon/);
    await shooter.keyboard.press('g');
    await shooter.locator('[data-on-target]').waitFor(PATIENT);
    await expect
      .poll(async () => {
        for (const page of both) {
          const isShutOut = /Call/.test(await read(page, 'prompt')) && /Idle/.test(await read(page, 'lift'));
          if (isShutOut) await page.keyboard.press('e');
        }
        return Promise.all(both.map((page) => read(page, 'place')));
      }, PATIENT)
      .toEqual(['In lift A', 'In lift A']);

    await shooter.keyboard.press('Numpad1');
    for (const page of both) await shows(page, 'lift', 'Idle at Roof');
    for (const page of both) expect(await read(page, 'place')).toBe('In lift A');

    // One in each corner of the right-hand wall.
    await shooter.keyboard.up('w');
    await hold(target, 'd');
    await hold(shooter, 's', 'd');
    await shooter.locator('[data-on-target="true"]').waitFor(PATIENT);
    await hold(shooter, 'f');
    await expect.poll(shooterNotices, PATIENT).toMatch(/You eliminated operator/);
    await expect.poll(targetNotices, PATIENT).toMatch(/eliminated you[^]*You respawned/);
    // Its keys are still down, so it may have walked off the landing by now.
    await shows(target, 'place', /Lobby landing, lift A|Outside/);
    expect(await read(target, 'health')).toBe('100');

    await target.close();
    await shooter.keyboard.press('7');
    await expect.poll(shooterNotices, PATIENT).toMatch(/Could not go to floor 7\. \w/);
    await shooter.evaluate(axe.source);
    const { violations } = await shooter.evaluate('axe.run("main")');
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
  }, 180_000);

  test('a viewer, a server without riders and a browser without WebGL are each told why there is no ride', async () => {
    const [withRiders, without] = [await serve(BUILDING, { riders: true }), await serve(BUILDING)];
    const reason = (page) => page.getByRole('main').getByRole('alert').innerText();
    expect(await reason(await visit(`${withRiders.url}/#/ride`))).toMatch('Sign in to ride.');
    expect(await reason(await visit(rideUrl(without.url)))).toMatch(/riders/i);
    const page = await visit(withRiders.operatorUrl);
    await page.evaluate(() => void (HTMLCanvasElement.prototype.getContext = () => null));
    await page.getByRole('link', { name: 'Ride' }).click();
    expect(await reason(page)).toMatch('no WebGL 2');
  });
});
