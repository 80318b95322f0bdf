// Runs the cabin chart with no server and no clock: `node docs/examples/runChart.mjs`.
import { cabinMachine } from 'hoistway';
import { createActor } from 'xstate';

const stops = [
  { floor: 0, height: 0 },
  { floor: 1, height: 7 },
];
const cabin = createActor(cabinMachine, { input: { stops } });
cabin.on('refused', ({ reason }) => console.log(`refused: ${reason}`));
cabin.start();

function send(event) {
  cabin.send(event);
  console.log(event.at.toFixed(0), event.type, JSON.stringify(cabin.getSnapshot().value));
}

// Sends each deadline up to `now`, stamped with its own time, so that lateness never adds up.
function advance(now) {
  for (;;) {
    const snapshot = cabin.getSnapshot();
    const { dueAt } = snapshot.context;
    if (dueAt === null || dueAt > now) return;
    const { deadline } = Object.values(snapshot.getMeta()).find((meta) => meta.deadline);
    send({ type: deadline.event, at: dueAt });
  }
}

send({ type: 'PRESS', floor: 1, at: 0 });
advance(4000);
send({ type: 'PAUSE', at: 4000 });
advance(60_000);
