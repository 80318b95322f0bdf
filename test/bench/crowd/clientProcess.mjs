// Plays every rider. The first decodes all that it is sent. The rest only count it, or one core could not play them.
import { serve } from '../harness/child.mjs';
import { importBuilt } from '../harness/product.mjs';
import { controlsOf, crowdOf, START_MS } from './workload.mjs';

const { STEP_MS, stepsASendAmong, VirtualClock } = await importBuilt('internals');

const clock = new VirtualClock(START_MS);
const bots = [];
let witness;
let [updates, isResting] = [0, false];

const controlsAt = (n, step) => (isResting ? {} : controlsOf(n, step));

function inputOf(n, step) {
  const { forward = 0, yaw = 0, pitch = 0, sprint, jump } = controlsAt(n, step);
  return [step, clock.now(), forward, 0, yaw, pitch, (sprint ? 1 : 0) + (jump ? 4 : 0), null];
}

serve({
  async connect({ module, url, riders }) {
    const { connectBot, connectWitness } = await import(module);
    const [first, ...rest] = crowdOf(riders).players;
    witness = await connectWitness({ url, token: first.token, riders, clock });
    for (const { token } of rest)
      bots.push({ send: await connectBot({ url, token, onUpdate: () => updates++ }), inputs: [] });
    return {};
  },
  step(step) {
    clock.advance(START_MS + step * STEP_MS - clock.now());
    witness.play(controlsAt(0, step), inputOf(0, step));
    for (const [n, { send, inputs }] of bots.entries()) {
      inputs.push(inputOf(n + 1, step));
      if ((step + n) % stepsASendAmong(bots.length + 1) === 0) send(inputs.splice(0));
    }
  },
  read: () => ({ updates: updates / bots.length }),
  rest: () => void (isResting = true),
  places: () => witness.places(),
});
