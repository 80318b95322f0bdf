import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUILDING, flip, launch, LIFT_IDS } from './load.mjs';

const [WARM_UP_MS, MEASURE_MS] = [1000, 2000];

async function requestsPerS(data, lifts) {
  const options = { building: BUILDING, port: 0, data, limits: { operatorRequestsPerS: 1e9 } };
  const program = `
    import { createServer } from ${JSON.stringify(new URL('../../dist/server.js', import.meta.url))};
    const { url, token } = await createServer(${JSON.stringify(options)});
    console.log(url + '/#token=' + token);`;
  const server = await launch(['--input-type=module', '--eval', program]);
  const from = performance.now() + WARM_UP_MS;
  let answered = 0;
  async function keepAsking(lift) {
    for (let number = 1; performance.now() < from + MEASURE_MS; number++) {
      if (!(await server.ask(flip(lift, number)))?.ok) throw new Error('A request failed.');
      if (performance.now() >= from) answered += 1;
    }
  }
  await Promise.all(lifts.map(keepAsking)).finally(server.kill);
  return Math.round((answered * 1000) / MEASURE_MS);
}

const rows = [];
for (const inFlight of [1, LIFT_IDS.length]) {
  const data = mkdtempSync(join(tmpdir(), 'hoistway-throughput-'));
  const lifts = LIFT_IDS.slice(0, inFlight);
  rows.push({
    inFlight,
    memory: await requestsPerS(undefined, lifts),
    stored: await requestsPerS(data, lifts),
  });
  rmSync(data, { recursive: true });
}
console.table(rows);
