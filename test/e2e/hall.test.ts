import { expect, test } from 'vitest';
import { button, describeInBrowser, isLit } from '../support/browser';
import { serve } from './site';

const FLOORS = ['Lobby', 'Shops', 'Flats', 'Roof'].map((name, floor) => ({ floor, name, height: floor * 4 }));
const BUILDING = {
  lifts: [
    { id: 'low', bank: 'tower', floors: FLOORS.slice(0, 2) },
    { id: 'high', bank: 'tower', floors: [FLOORS[0], ...FLOORS.slice(2)], shaft: { base: [5, 0, 0] } },
  ],
};

const valuesOf = (page, name) =>
  page.locator(`[${name}]`).evaluateAll((all, name) => all.map((one) => one.getAttribute(name)), name);

describeInBrowser('a bank in the Building view', (visit) => {
  test('a hall button stays lit and marks its car, until that car shows its lantern', async () => {
    const { operatorUrl, inTime, finishState } = await serve(BUILDING);
    const page = await visit(operatorUrl);
    await button(page, 'Call tower down from Roof').click();
    expect((await valuesOf(page, 'aria-label')).filter((name) => name.startsWith('Call tower'))).toEqual([
      'Call tower down from Roof',
      'Call tower up from Flats',
      'Call tower down from Flats',
      'Call tower down from Shops',
      'Call tower up from Lobby',
    ]);
    await inTime(() => isLit(page, 'Call tower down from Roof')).toBe(true);
    expect(await isLit(page, 'Call high to Roof')).toBe(false);
    expect(await valuesOf(page, 'data-hall-call')).toEqual(['high 3 down']);

    await finishState('high');
    await inTime(() => valuesOf(page, 'data-lantern')).toEqual(['high down']);
    expect(await isLit(page, 'Call tower down from Roof')).toBe(false);
    expect(await valuesOf(page, 'data-hall-call')).toEqual([]);
  });
});
