// Frame times of the built dashboard while 2,048 lifts are at work. Build first.
import { chromium } from 'playwright-core';
import { createServer } from '../../server/createServer';
import { connect } from '../../web/client/connect';
import { findProgram, PROGRAMS } from '../support/programs.mjs';

const LIFTS = 2048;
const MEASURE_MS = 4000;
const token = 'bench';
const lifts = Array.from({ length: LIFTS }, (_, n) => ({
  id: `L${n}`,
  shaft: { base: [(n % 64) * 8, Math.floor(n / 64) * 8, 0] },
  floors: { count: 10, spacing: 3.5 },
}));
const limits = { operatorRequestsPerS: 100_000 };
const server = await createServer({ building: { lifts }, port: 0, token, limits });
const operator = await connect(server.url, { token });
const browser = await chromium.launch({
  executablePath: findProgram(PROGRAMS.chromium),
  args: ['--disable-gpu'],
});
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const devtools = await page.context().newCDPSession(page);
await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
const taskMs = async () =>
  (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value *
  1000;

// Each lift is sent on as soon as it falls idle, over distances that keep the lifts out of step.
let trips = 0;
const send = ({ id, state, activeFloor }) =>
  state === 'idle' && operator.request(id, (activeFloor + 1 + (trips++ % 9)) % 10, 'goto');
operator.on('updated', send);
await Promise.all(operator.lifts.all().map(send));

for (const [view, ready] of [
  ['lifts', '[data-lift]'],
  ['building', '[data-cabin]'],
]) {
  await page.goto(`${server.url}/#/${view}?token=${token}`);
  await page.waitForSelector(ready);
  await page.waitForTimeout(1000);
  const before = await taskMs();
  const gaps = await page.evaluate(async (ms) => {
    const frame = () => new Promise(globalThis.requestAnimationFrame);
    const times = [await frame()];
    while (times.at(-1) - times[0] < ms) times.push(await frame());
    return times
      .slice(1)
      .map((time, n) => time - times[n])
      .sort((a, b) => a - b);
  }, MEASURE_MS);
  const cpuMsPerFrame = (((await taskMs()) - before) / gaps.length).toFixed(1);
  const at = (share) => gaps[Math.floor(gaps.length * share)].toFixed(1);
  const busy = operator.lifts.all().filter(({ state }) => state !== 'idle').length;
  console.log(
    `${view}: median ${at(0.5)} ms, p95 ${at(0.95)} ms, ${cpuMsPerFrame} ms CPU a frame, ${busy} busy`,
  );
}
await browser.close();
operator.close();
await server.close();
