import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseBuilding } from '../../machines/building/parseBuilding';
import { connect } from '../../web/client/connect';
import { button, describeInBrowser, reading } from '../support/browser';
import { CLINIC, serve, TOKEN } from './site';

const TOWER = { name: 'Tower', lifts: ['A', 'B'].map((id) => ({ id, floors: { count: 4, spacing: 4 } })) };

const field = (page, name) => page.getByRole('spinbutton', { name, exact: true });
const slider = (page, name) => page.getByRole('slider', { name, exact: true });
const editorUrl = ({ url }) => `${url}/#/editor?token=${TOKEN}`;

async function enter(page, name, value) {
  await field(page, name).fill(String(value));
  await page.keyboard.press('Enter');
}

async function dragBy(page, grip, x, y) {
  await grip.locator('.knob').hover();
  const box = await grip.locator('.knob').boundingBox();
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2 + x, box.y + box.height / 2 + y, { steps: 4 });
  await page.mouse.up();
}

async function applyDraft(page) {
  await button(page, 'Apply').click();
  await button(page, 'Apply changes').click();
}

async function liftOn({ url }, id) {
  return (await fetch(`${url}/api/lifts/${id}`, { headers: { authorization: `Bearer ${TOKEN}` } })).json();
}

async function downloaded(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  return parseBuilding(readFileSync(await file.path()), file.suggestedFilename()).building;
}

describeInBrowser('the shaft editor', (visit) => {
  test('a drag snaps and is one step, and the draft survives a change of tab and a reload', async () => {
    const page = await visit(editorUrl(await serve(TOWER)));
    const height = () => field(page, 'Height of floor 1').inputValue();
    await dragBy(page, slider(page, 'Floor 1'), 0, -55);
    expect(await height()).toBe('5.5');
    await page.keyboard.press('ArrowUp');
    expect(await height()).toBe('5.75');
    await page.keyboard.press('Control+z');
    await button(page, 'Undo').click();
    expect(await height()).toBe('4');
    expect(await reading(page, 'Draft')).toBe('Nothing to apply');

    await page.keyboard.press('Control+Shift+z');
    await page.getByRole('link', { name: 'Building', exact: true }).click();
    await page.getByRole('link', { name: 'Editor', exact: true }).click();
    expect(await height()).toBe('5.5');

    page.once('dialog', (question) => question.accept());
    await page.reload();
    expect([await height(), await reading(page, 'Draft')]).toEqual(['5.5', '1 change to apply']);
  });

  test('a problem shows at its floor or field, and blocks Apply and Download until it is mended', async () => {
    const page = await visit(editorUrl(await serve(TOWER)));
    const blocked = () => Promise.all(['Apply', 'Download'].map((name) => button(page, name).isDisabled()));
    await enter(page, 'Height of floor 2', 4);
    const row = page.getByRole('listitem').filter({ has: field(page, 'Height of floor 2') });
    expect(await row.getByRole('alert').textContent()).toContain('1 and 2 both stop at 4 m');
    expect(await blocked()).toEqual([true, true]);
    await enter(page, 'Height of floor 2', 9);
    expect(await blocked()).toEqual([false, false]);
    await enter(page, 'Top speed', -1);
    expect(await field(page, 'Top speed').getAttribute('aria-invalid')).toBe('true');
    expect(await blocked()).toEqual([true, true]);
  });

  test('what is applied is still there after a restart', async () => {
    const data = mkdtempSync(join(tmpdir(), 'hoistway-editor-'));
    onTestFinished(() => rmSync(data, { recursive: true }));
    const first = await serve(TOWER, { data });
    const page = await visit(editorUrl(first));
    await enter(page, 'Height of floor 3', 15);
    const slowTrip = parseFloat(await reading(page, 'Trip time'));
    await enter(page, 'Top speed', 6);
    expect(parseFloat(await reading(page, 'Trip time'))).toBeLessThan(slowTrip);
    await button(page, 'New lift').click();
    await page.getByLabel('Name of the new lift').fill('<b>');
    await page.keyboard.press('Enter');
    await button(page, 'Replace all').click();
    await page.getByLabel('Bank').fill('east');
    await page.keyboard.press('Enter');
    await applyDraft(page);
    await expect.poll(() => reading(page, 'Draft')).toBe('Applied');
    await page.close();
    await first.server.close();

    const second = await serve(TOWER, { data });
    const lift = await liftOn(second, 'A');
    expect([lift.floors[3].height, lift.tuning.cruiseSpeed]).toEqual([15, 6]);
    expect(await liftOn(second, '%3Cb%3E')).toMatchObject({ floorCount: 8, bank: 'east' });
  });

  test('an edit in mid-trip waits for the stop, and the cabin does not jump', async () => {
    const site = await serve(TOWER);
    const operator = await connect(site.url, { token: TOKEN, clock: site.clock });
    onTestFinished(() => operator.close());
    const page = await visit(editorUrl(site));
    await enter(page, 'Height of floor 3', 20);
    await operator.request('A', 3);
    site.clock.advance(2000);
    const { height } = await liftOn(site, 'A');
    expect(height).toBeGreaterThan(1);

    await applyDraft(page);
    await page.getByText('Your changes are waiting on the server for A').waitFor();
    expect(await liftOn(site, 'A')).toMatchObject({ height, state: 'moving', shaft: { length: 12 } });
    await page.reload();
    await button(page, 'Withdraw').waitFor();
    await site.finishState('A');
    await site.inTime(() => reading(page, 'Draft')).toBe('Applied');
    expect((await liftOn(site, 'A')).floors[3].height).toBe(20);
  });

  test('Apply lists what will change, and a conflict is settled before anything does', async () => {
    const site = await serve(TOWER);
    const page = await visit(editorUrl(site));
    await enter(page, 'Height of floor 3', 15);
    await enter(page, 'Top speed', 6);
    const floors = [0, 5, 8, 14].map((height, floor) => ({ floor, height }));
    await site.server.scope('game').command({ do: 'define', definition: { id: 'A', floors } });
    await site.inTime(async () => (await liftOn(site, 'A')).floors[3].height).toBe(14);
    site.clock.advance(100);
    await button(page, 'Apply').click();
    const clash = page.getByRole('group', { name: 'Lift A, floor 3 height' });
    await clash.getByLabel('Theirs: 14').waitFor();
    await clash.getByLabel('Mine: 15').check();
    await button(page, 'Keep these').click();
    expect(await reading(page, 'Reach')).toBe('Lifts reached: A, B');
    expect(await page.getByRole('dialog').getByRole('listitem').allTextContents()).toEqual([
      expect.stringMatching(/^Profile default, top speed.* → 6$/),
      'Lift A, floor 3 height14 → 15',
    ]);
    await button(page, 'Apply changes').click();
    await expect.poll(() => reading(page, 'Draft')).toBe('Applied');
    expect((await liftOn(site, 'A')).floors.map(({ height }) => height)).toEqual([0, 5, 8, 15]);
  });

  test('an opened file brings its box, and leaves the lifts that it does not mention as they ran', async () => {
    const site = await serve(TOWER);
    const page = await visit(editorUrl(site));
    const annex = {
      profiles: { default: { cruiseSpeed: 1 } },
      lifts: [{ id: 'N', floors: { count: 2 } }],
      compartments: [{ id: 'crate', lift: 'N' }],
    };
    const file = { name: 'annex.json', mimeType: 'text/plain', buffer: Buffer.from(JSON.stringify(annex)) };
    await page.getByLabel('Building file').setInputFiles(file);
    await page.getByText('Not in it, and kept').waitFor();
    await button(page, 'Apply').click();
    expect(await reading(page, 'Reach')).toBe('Lifts reached: N');
    await button(page, 'Apply changes').click();
    await expect.poll(() => reading(page, 'Draft')).toBe('Applied');
    const lifts = await Promise.all(['A', 'N'].map((id) => liftOn(site, id)));
    expect(lifts.map(({ tuning }) => tuning.cruiseSpeed)).toEqual([4, 1]);
    expect(await (await fetch(`${site.url}/api/compartments`)).json()).toMatchObject([{ id: 'crate' }]);
  });

  test('a viewer is told why not to apply, and downloads a file that reads back the same', async () => {
    const page = await visit(`${(await serve(TOWER)).url}/#/editor`);
    await dragBy(page, slider(page, 'Tilt of the shaft'), 150, 0);
    await button(page, 'Door at the rear of floor 2').click();
    await button(page, 'Drawn').click();
    await slider(page, 'Start point 1').press('Shift+ArrowUp');
    await slider(page, 'Start point 4').press('Delete');
    expect(await button(page, 'Apply').isDisabled()).toBe(true);
    expect(await page.getByText('Only an operator may apply').isVisible()).toBe(true);

    const { lifts, profiles } = await downloaded(page);
    const tilt = Number(await field(page, 'Tilt (°)').inputValue());
    expect(tilt).toBeGreaterThan(10);
    expect(lifts[0].shaft.up[0]).toBeCloseTo(Math.sin((tilt * Math.PI) / 180));
    expect(lifts[0].floors[2].sides).toEqual(['front', 'rear']);
    expect(profiles.get('default').accelCurve.flat()).toEqual([0.05, 0.32, 0.2, 0.45, 0.45, 0.67]);

    await page.getByLabel('Building file').setInputFiles(CLINIC);
    await button(page, 'Remove what the file does not mention').click();
    await slider(page, 'Floor Wards').waitFor();
    expect(await downloaded(page)).toEqual(parseBuilding(readFileSync(CLINIC), CLINIC).building);
  });

  test('a test ride moves the drawn cabin and leaves the server’s alone', async () => {
    const site = await serve(TOWER);
    const page = await visit(editorUrl(site));
    const cabinY = async () => (await page.locator('.editor .cabin').boundingBox()).y;
    const atRest = await cabinY();
    await button(page, 'Test ride').click();
    await expect.poll(cabinY).toBeLessThan(atRest - 5);
    expect((await liftOn(site, 'A')).state).toBe('idle');
  });
});
