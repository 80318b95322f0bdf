import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { buildingJsonSchema } from '../../machines/building/jsonSchema';
import { parseBuilding } from '../../machines/building/parseBuilding';
import { button, describeInBrowser, reading } from '../support/browser';
import { serve, TOKEN } from './site';

const floors = { count: 4, spacing: 4 };
const TOWER = {
  name: 'Tower',
  lifts: [
    { id: 'A', bank: 'main', floors, park: { floor: 2 }, recallFloor: 2 },
    { id: 'B', bank: 'main', floors, shaft: { base: [5, 0, 0] }, engineEntity: '0x1F' },
  ],
  compartments: [
    { id: 'van', position: [20, 0, 1] },
    { id: 'crate', lift: 'B' },
  ],
};

/** The format's own keys, and a second way to give a floor's height, which a file is turned from when opened. */
const WITHOUT_FIELD = ['version', '$schema', 'lifts.floors.position'];

function keysOf(schema, path = []) {
  const inner = schema.anyOf ?? [schema.items, schema.additionalProperties].filter((one) => one?.properties);
  if (inner.length > 0) return inner.flatMap((one) => keysOf(one, path));
  if (!schema.properties) return [path.join('.')];
  return Object.entries(schema.properties).flatMap(([key, one]) => keysOf(one, [...path, key]));
}

const field = (page, name) => page.getByLabel(name, { exact: true });

async function enter(page, name, value) {
  await field(page, name).and(page.locator('.entry')).fill(String(value));
  await page.keyboard.press('Enter');
}

const problemAt = (control) =>
  control.evaluate((input) =>
    (input.getAttribute('aria-describedby') ?? '')
      .split(' ')
      .map((id) => document.getElementById(id))
      .find((note) => note?.role === 'alert')
      ?.textContent.trim(),
  );

async function downloaded(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  return parseBuilding(readFileSync(await file.path()), file.suggestedFilename()).building;
}

describeInBrowser('the editor’s fields', (visit) => {
  async function openEditor() {
    const site = await serve(TOWER, { scripts: { tour: createMachine({}) } });
    const page = await visit(`${site.url}/#/editor?token=${TOKEN}`);
    await button(page, 'New lift').waitFor();
    await page.locator('details').evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    return page;
  }

  test('every key of a building file has a field', async () => {
    const page = await openEditor();
    const shown = () =>
      page.locator('[data-field]').evaluateAll((fields) =>
        fields.map((one) => {
          const key = one.dataset.field.replace(/\.\d$/, '');
          const entry = key === 'profile' ? 'lifts' : one.closest('[data-entry]')?.dataset.entry;
          return entry ? `${entry}.${key}` : key;
        }),
      );
    const keys = await shown();
    await button(page, 'Drawn').click();
    keys.push(...(await shown()), ...WITHOUT_FIELD);
    expect(new Set(keys)).toEqual(new Set(keysOf(buildingJsonSchema())));
  });

  test('every number that is out of range is marked at its field, in words that are not a file’s', async () => {
    const page = await openEditor();
    const messages = await page
      .locator('[type=number][data-field]:not(form *)')
      .evaluateAll(async (inputs) => {
        const found = {};
        const set = async (input, value) => {
          input.value = value;
          input.dispatchEvent(new Event('change'));
          await new Promise((resolve) => setTimeout(resolve));
        };
        for (const input of inputs.filter(({ dataset }) => dataset.field !== 'shaft.up')) {
          const before = input.value;
          await set(input, '-1e12');
          const notes = input.getAttribute('aria-describedby')?.split(' ') ?? [];
          found[input.dataset.field] = document.getElementById(notes.at(-1))?.textContent.trim();
          await set(input, before);
        }
        return found;
      });
    for (const [key, message] of Object.entries(messages)) {
      expect(message, key).toMatch(/^[\w ]+ is -1000000000000\. /);
      expect(message, key).not.toMatch(/[a-z][A-Z]|\[\d\]|^yaw/);
    }
    expect(messages).toMatchObject({
      cruiseSpeed: expect.stringMatching(/^Top speed is/),
      'shaft.base.0': expect.stringMatching(/^Base x is/),
      boxTravel: expect.stringMatching(/^Box travel is/),
    });
  });

  test('a problem between two lifts, or with a floor that has gone, is marked and blocks Download', async () => {
    const page = await openEditor();
    await enter(page, 'Height of floor 3', 15);
    await enter(page, 'Game entity', '1f');
    expect(await problemAt(field(page, 'Bank'))).toContain('but at z = 12 m in lift "B"');
    expect(await problemAt(field(page, 'Game entity'))).toContain('Lift B has this entity');
    expect(await button(page, 'Download').isDisabled()).toBe(true);
    await button(page, 'Delete floor 2').click();
    expect(await problemAt(field(page, 'Park at'))).toContain('no floor 2 to park at');
    await enter(page, 'Lift name', 'B');
    expect(await problemAt(field(page, 'Lift name'))).toContain('still called A');
  });

  test('what is typed is what the file says, and what the server runs once it is applied', async () => {
    const page = await openEditor();
    await enter(page, 'Building name', 'Annexe');
    await enter(page, 'Number of floor 2', 7);
    await enter(page, 'Width (m)', 3);
    await enter(page, 'Capacity (people)', 20);
    await field(page, 'Script').selectOption('tour');
    await enter(page, 'Arrival sound', 'bell.wav');
    await field(page, 'Carried by').selectOption('A');
    await enter(page, 'Lift name', 'East');
    for (const [noun, name] of [
      ['box', 'trunk'],
      ['lift', 'C'],
    ]) {
      await button(page, `New ${noun}`).click();
      await enter(page, `Name of the new ${noun}`, name);
    }
    await field(page, 'Carried by').selectOption('A vehicle');
    await enter(page, 'Vehicle y (m)', -5);
    await field(page, 'Lift').selectOption('B');
    await button(page, 'Remove lift and its box').click();

    const { name, lifts, compartments, profiles } = await downloaded(page);
    expect([name, profiles.get('default').sounds]).toEqual(['Annexe', { arrival: 'bell.wav' }]);
    expect(lifts).toMatchObject([
      {
        id: 'East',
        park: { floor: 7 },
        recallFloor: 7,
        cabin: { width: 3 },
        capacity: 20,
        initialScript: 'tour',
      },
      // Past B, which stood at 5 when this one was added.
      { id: 'C', shaft: { base: [9, 0, 0] } },
    ]);
    expect(compartments).toMatchObject([
      { id: 'van', lift: 'East' },
      { id: 'trunk', lift: null, position: [0, -5, 0] },
    ]);

    await button(page, 'Apply').click();
    await button(page, 'Apply changes').click();
    await expect.poll(() => reading(page, 'Draft')).toBe('Applied');
    await page.reload();
    const running = await downloaded(page);
    expect([running.name, running.profiles]).toEqual([name, profiles]);
    expect(new Set([...running.lifts, ...running.compartments])).toEqual(
      new Set([...lifts, ...compartments]),
    );
  });
});
