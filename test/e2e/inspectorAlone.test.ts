import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { createActor, sendTo, setup, SimulatedClock } from 'xstate';
import { inspect } from '../../web/workbench/publisher/inspect';
import { activeStates, button, describeInBrowser } from '../support/browser';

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

async function startInspector() {
  const child = spawn(process.execPath, ['dist/cli.js', 'inspect', '--port', '0']);
  onTestFinished(() => void child.kill('SIGKILL'));
  return String(await once(child.stdout, 'data')).trim();
}

describeInBrowser('the inspector alone', (visit) => {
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
    await button(page, 'Sandbox').click();
    await shows('popped');
  });
});
