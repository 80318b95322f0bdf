// Runs the kiosk's chart with a stream of customers, for `hoistway inspect` to show.
// An argument gives the inspector's address, if it is not the usual one.
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'hoistway/inspect';
import { createActor, fromPromise } from 'xstate';
import { kioskMachine } from './kioskMachine.mjs';

let tickets = 0;
const printTicket = fromPromise(async () => {
  await sleep(1500);
  if (++tickets % 2 === 0) throw new Error('Out of paper');
});

const kiosk = createActor(kioskMachine.provide({ actors: { printTicket } }), {
  inspect: inspect({ url: process.argv[2] }),
});
kiosk.subscribe(({ value, context }) => console.log(`${value}, ${context.credit} cents`));
kiosk.start();

const coin = (cents) => ({ type: 'COIN', cents });
const visits = [
  [coin(100), coin(50), coin(50)],
  [coin(50), { type: 'CANCEL' }],
  [coin(100), coin(100)],
  [{ type: 'REPAIR' }, coin(3), coin(100)],
];
for (;;) {
  for (const events of visits) {
    for (const event of events) {
      await sleep(1000);
      kiosk.send(event);
    }
    await sleep(2000);
  }
  await sleep(4000);
}
