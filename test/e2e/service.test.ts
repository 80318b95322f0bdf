import { onTestFinished, test } from 'vitest';
import { connect } from '../../web/client/connect';
import { activeStates, button, describeInBrowser } from '../support/browser';
import { serve, TOKEN } from './site';

describeInBrowser("a lift's service chart", (visit) => {
  test("runs live beside the cabin's, and under its lift in the inspector", async () => {
    const site = await serve({ lifts: [{ id: 'A', floors: { count: 10 } }] });
    const operator = await connect(site.url, { token: TOKEN, clock: site.clock });
    onTestFinished(() => operator.close());
    const page = await visit(site.operatorUrl);
    const shows = (states) => site.inTime(() => activeStates(page)).toEqual(states.split(' '));
    await shows('normal cabin idle');
    await operator.request('A', 9);
    site.clock.advance(3000);
    await operator.command({ do: 'alarm', lift: 'A', value: true });
    await shows('fire_recall returning cabin moving braking');
    site.clock.advance(20_000);
    await button(page, 'Draw the service chart').click();
    await shows('doors waiting service fire_recall home');

    await page.getByRole('link', { name: 'Inspector' }).click();
    await page.locator('[data-actor="service"]').click();
    await operator.command({ do: 'service', lift: 'A', value: 'firefighter' });
    await shows('service firefighter');
    await page.getByText('first seen').last().click();
    await shows('service fire_recall home');
  });
});
