import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { createActor, sendParent, sendTo, setup, SimulatedClock } from 'xstate';
import { inspect } from '../../web/workbench/publisher/inspect';
import { activeStates, button, describeInBrowser } from '../support/browser';
import { folderWith } from '../support/files';

const element = setup({}).createMachine({
  id: 'element',
  initial: 'cold',
  states: { cold: { on: { HEAT: 'glowing' } }, glowing: {} },
});

const toaster = setup({ actors: { element } }).createMachine({
  id: 'toaster',
  invoke: { src: 'element', systemId: 'element' },
  initial: 'empty',
  states: {
    empty: { on: { LOAD: 'loaded' } },
    loaded: {
      on: {
        PUSH: {
          target: 'toasting',
          actions: sendTo(({ system }) => system.get('element'), { type: 'HEAT' }),
        },
      },
    },
    toasting: { after: { 60_000: 'popped' } },
    popped: { on: { TAKE: 'empty' } },
  },
});

async function startInspector(...args) {
  const child = spawn(process.execPath, ['dist/cli.js', 'inspect', '--port', '0', ...args]);
  onTestFinished(() => void child.kill('SIGKILL'));
  return String(await once(child.stdout, 'data')).trim();
}

describeInBrowser('the inspector alone', (visit) => {
  test('a file opens in the sandbox and follows edits to its imports, and a broken edit keeps the chart', async () => {
    const states = (lit) => `export default { off: { on: { PRESS: '${lit}' } }, ${lit}: {} };`;
    const path = folderWith({
      'lamp.ts': `import { createMachine } from 'xstate'; import states from './states.mjs';
        export const make = () => createMachine({ id: 'lamp', initial: 'off', states });`,
      'states.mjs': states('on'),
    });
    const page = await visit(await startInspector(`${path('lamp.ts')}#make()`));
    const shows = (state) => expect.poll(() => activeStates(page)).toContain(state);
    const press = () => page.getByRole('group', { name: 'Events' }).getByText('PRESS').click();
    await press();
    await shows('on');

    writeFileSync(path('states.mjs'), `export { default } from './moved.mjs';`);
    await expect
      .poll(() => page.getByRole('alert').allInnerTexts())
      .toEqual([expect.stringContaining('moved.mjs')]);
    await shows('on');

    writeFileSync(path('moved.mjs'), states('glowing'));
    await press();
    await shows('glowing');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('a foreign machine and its child are drawn, followed, scrubbed, covered and copied', async () => {
    const url = await startInspector();
    const page = await visit(url);
    const shows = (state) => expect.poll(() => activeStates(page), { timeout: 15_000 }).toContain(state);
    const policy = (await fetch(url)).headers.get('content-security-policy');
    expect(policy).toMatch(/(default|script)-src 'self'/);
    expect(await page.locator('pre').innerText()).toContain(`inspect({ url: '${url}' })`);

    const worker = page.waitForEvent('worker');
    const clock = new SimulatedClock();
    const actor = createActor(toaster, { clock, inspect: inspect({ url }) }).start();
    onTestFinished(() => void actor.stop());
    await shows('empty');
    expect((await worker).url()).toContain(`${url}/`);

    actor.send({ type: 'LOAD' });
    actor.send({ type: 'PUSH' });
    await shows('toasting');
    expect(await page.locator('[data-timer]').getAttribute('data-timer')).toBe('toaster.toasting');
    await page.locator('[data-actor="element"]').click();
    await shows('glowing');
    await page.locator('[data-actor="toaster"]').click();
    clock.increment(60_000);
    await shows('popped');

    await button(page, 'Coverage').click();
    await page.getByText('3 of 4 transitions seen').waitFor();
    expect(await page.getByRole('list', { name: 'Unseen transitions' }).innerText()).toContain('TAKE');

    await button(page, 'Sequence').click();
    expect(await page.locator('.message.own').allInnerTexts()).toEqual([expect.stringMatching(/^after/)]);

    await page.getByRole('slider', { name: 'Time' }).press('Home');
    await shows('empty');
    await page.getByRole('region', { name: 'Events' }).getByText('PUSH').click();
    await shows('toasting');
    await page.getByText('2 of 4 transitions seen').waitFor();
    await button(page, 'Live').click();
    await shows('popped');

    await button(page, 'Sandbox').click();
    await page.locator('[data-fires="toaster.popped:TAKE:0"]').click();
    await shows('empty');
    expect(actor.getSnapshot().value).toBe('popped');
    await page.getByText('1 of 4 transitions taken in the sandbox').waitFor();
    await button(page, 'Sandbox').click();
    await shows('popped');
    await page.getByText('3 of 4 transitions seen').waitFor();
  });

  test('a dozen actors fit in the sequence, refusals name their guard, and secrets stay behind', async () => {
    const url = await startInspector();
    const page = await visit(url, { viewport: { width: 1280, height: 800 } });
    const names =
      'basket stockKeeper paymentGateway fraudCheck tax invoices warehouse courier mailer loyalty audit'.split(
        ' ',
      );
    const clerk = setup({}).createMachine({
      context: ({ input }) => input,
      on: { ORDER_CONFIRMED: { actions: sendParent({ type: 'NOTED' }) } },
    });
    const shop = setup({ guards: { inStock: () => false } }).createMachine({
      id: 'shop',
      context: { user: { name: 'visitor', pin: 'secret' } },
      invoke: names.map((id) => ({ id, src: clerk, input: { pin: 'secret' } })),
      on: {
        BUY: { guard: 'inStock' },
        NOTED: {},
        PAY: { actions: names.slice(0, 3).map((id) => sendTo(id, { type: 'ORDER_CONFIRMED' })) },
      },
    });
    expect(() => inspect({ url, redact: 'pin' })).toThrow('list of keys');
    const actor = createActor(shop, { inspect: inspect({ url, redact: ['pin'] }) }).start();
    onTestFinished(() => void actor.stop());
    for (const type of ['PAY', 'BUY', 'DANCE']) actor.send({ type, pin: 'secret' });

    await page.getByText('refused by guard [inStock]').waitFor();
    await page.getByText('ignored: no handler in').waitFor();
    expect(await page.locator('body').innerText()).toContain('[redacted]');
    expect(await page.content()).not.toMatch(/"secret"/);

    await button(page, 'Sequence').click();
    await expect.poll(() => page.locator('[data-lifeline]').count()).toBe(13);
    const cut = await page
      .locator('[data-lifeline], .message > span')
      .evaluateAll((labels) =>
        labels
          .filter(
            (one) => one.scrollWidth > one.clientWidth || one.getBoundingClientRect().right > innerWidth,
          )
          .map((one) => one.textContent),
      );
    expect(cut).toEqual([]);
  });
});
