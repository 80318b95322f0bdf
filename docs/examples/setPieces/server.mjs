// Run `node server.mjs`, open the dashboard's link, and type actions such as `sendGuard` or `press vault 5`.
// With a folder, as in `node server.mjs data`, the level goes on after a restart.
import { createInterface } from 'node:readline';
import { createServer } from 'hoistway/server';
import { building, levelActions, scripts } from './level.mjs';

const port = Number(process.env.PORT ?? 4600);
const server = await createServer({ building, scripts, port, data: process.argv[2] });
const actions = new Map(Object.entries(levelActions(server)));
const help = `The actions are ${[...actions.keys()].join(', ')} LIFT FLOOR.`;
console.log(`${server.url}/#token=${server.token}\n${help}`);

for await (const line of createInterface(process.stdin)) {
  const [name, lift, floor] = line.trim().split(/\s+/);
  const answer = (await actions.get(name)?.(lift, Number(floor))) ?? { ok: false, message: help };
  console.log(answer.ok ? 'ok' : answer.message);
}
await server.close();
