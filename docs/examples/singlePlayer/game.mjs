// In this folder, `npx vite build --base ./` writes the game to dist/, as files that any host can serve.
import { followSound } from 'hoistway/audio';
import { connect } from 'hoistway/client';
import { createEngine } from 'hoistway/engine';
import { joinRide } from 'hoistway/riders';

const find = (selector) => document.querySelector(selector);
const notify = (text) => (find('#notice').textContent = text);

const game = {
  building: {
    profiles: { default: { cruiseSpeed: 2 } },
    lifts: [{ id: 'A', floors: { count: 4, spacing: 3.5 } }],
  },
  // The block is the wall at the far end of the landings.
  riders: { spawns: [[0, -3.5, 0]], level: { blocks: [{ position: [0, -5.4, 0], size: [4, 0.4, 14] }] } },
  // A player, unlike the default operator, must stand within reach of a button.
  authenticate: () => ({ id: 'me', role: 'player' }),
};

async function start() {
  const text = localStorage.getItem('lifts');
  try {
    return await createEngine({ ...game, saved: JSON.parse(text) });
  } catch (error) {
    localStorage.setItem('lifts, unreadable', text);
    notify(`This is a new game, and the old save is kept aside. ${error.message}`);
    return createEngine(game);
  }
}

const engine = await start();
const client = await connect(() => engine.open());
const ride = await joinRide(client);
let { me } = ride.update({});
const sound = followSound(client, { listener: () => ({ position: me.position, forward: [-1, 0, 0] }) });

// A phone may discard a hidden page without a `pagehide`.
for (const event of ['pagehide', 'visibilitychange'])
  addEventListener(event, () => localStorage.setItem('lifts', JSON.stringify(engine.save())));

const held = new Set();
addEventListener('keydown', ({ key }) => held.add(key));
addEventListener('keyup', ({ key }) => held.delete(key));
addEventListener('blur', () => held.clear());

const buttons = document.querySelectorAll('button');
for (const [floor, button] of buttons.entries())
  button.addEventListener('click', async () => {
    const answer = await ride.press('A', floor, me.lift ? 'goto' : 'call');
    notify(answer.ok ? '' : answer.message);
    if (!answer.ok) sound.refusal();
  });

function draw() {
  const forward = Number(held.has('ArrowRight')) - Number(held.has('ArrowLeft'));
  const frame = ride.update({ forward, yaw: Math.PI / 2 });
  me = frame.me;
  const [, y, z] = me.position;
  find('#player').setAttribute('transform', `translate(${y} ${z})`);
  find('output').value = `${me.lift ? 'In the lift' : 'On a landing'}, ${Math.abs(z).toFixed(2)} m up`;
  for (const lift of client.lifts.all(frame.at)) {
    find('#cabin').setAttribute('transform', `translate(0 ${lift.shownHeight})`);
    find('#door').setAttribute('opacity', 1 - lift.doorOpenness);
    for (const [floor, button] of buttons.entries()) button.ariaPressed = lift.requested.includes(floor);
  }
  requestAnimationFrame(draw);
}
draw();
