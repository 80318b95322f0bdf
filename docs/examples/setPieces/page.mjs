// In this folder, `npx vite build --base ./` writes the level to dist/, as files that any host can serve.
import { connect } from 'hoistway/client';
import { createEngine } from 'hoistway/engine';
import { building, levelActions, scripts } from './level.mjs';

const SAVE = 'set pieces';

// The save lasts as long as the tab. singlePlayer/game.mjs shows how to keep one for good.
const engine = await createEngine({ building, scripts, saved: JSON.parse(sessionStorage.getItem(SAVE)) });
addEventListener('pagehide', () => sessionStorage.setItem(SAVE, JSON.stringify(engine.save())));
const actions = levelActions(engine);
const client = await connect(() => engine.open());

for (const piece of document.querySelectorAll('section')) {
  piece.querySelector('h2').after(document.querySelector('template').content.cloneNode(true));
  for (const button of piece.querySelectorAll('button'))
    button.addEventListener('click', async () => {
      const answer = await (button.name
        ? actions[button.name]()
        : actions.press(piece.id, Number(button.value)));
      piece.querySelector('[role=alert]').textContent = answer.ok ? '' : answer.message;
    });
}

function caption({ state, activeFloor, service, obstructed, overloaded, script }) {
  const notes = [
    state === 'moving' || state === 'paused' ? state : `${state} at ${activeFloor}`,
    service !== 'normal' && service.replaceAll('_', ' '),
    obstructed && 'blocked',
    overloaded && 'overloaded',
    script?.state.reserved ?? (typeof script?.state === 'string' && script.state),
  ];
  return notes.filter(Boolean).join(', ');
}

function drawLift(lift) {
  const piece = document.getElementById(lift.id);
  const set = (part, name, value) => piece.querySelector(part).setAttribute(name, value);
  const show = (part, isShown) => set(part, 'visibility', isShown ? 'visible' : 'hidden');
  const guard = lift.script?.state.reserved;
  const aboard = guard === 'boarding' || guard === 'riding' ? 1 : lift.load;

  piece.classList.toggle('alarmed', lift.service === 'fire_recall' || lift.overloaded);
  piece.querySelector('output').value = caption(lift);
  set('.cabin', 'transform', `translate(0 ${lift.shownHeight})`);
  set('.doors', 'stroke-dasharray', `${1.2 * (1 - lift.doorOpenness)} ${2.4 * lift.doorOpenness}`);
  show('.crate', lift.obstructed);
  show('.guard', guard === 'waiting' || guard === 'leaving');
  set('.guard', 'y', guard === 'waiting' ? lift.floors.at(-1).height : 0);
  for (let place = 0; place < 5; place++) show(`.people :nth-child(${place + 1})`, place < aboard);
  for (const button of piece.querySelectorAll('button[value]')) {
    button.ariaPressed = lift.requested.includes(Number(button.value));
    button.classList.toggle('locked', lift.lockedFloors.includes(Number(button.value)));
  }
}

function draw() {
  for (const lift of client.lifts.all()) drawLift(lift);
  requestAnimationFrame(draw);
}
draw();
