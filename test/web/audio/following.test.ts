import { expect, onTestFinished, test, vi } from 'vitest';
import { feed } from '../../../web/audio/follow';
import { mix } from '../../../web/audio/mix';
import { sceneOf as sceneOfSelection } from '../../../web/dashboard/sound/useSound';
import { virtualNetwork } from '../../support/virtualNetwork';
import { oneLift } from '../../support/world';
import { film, sceneOf } from './scenes';

/** Mixes scene after scene, and keeps the last voices and every cue. */
function listen() {
  let memory;
  const ear = {
    voices: [],
    sounds: [],
    hear(scene, atMs) {
      ({ memory, voices: ear.voices } = mix(memory, scene, atMs));
      ear.sounds.push(...ear.voices.flatMap(({ cues }) => cues.map(({ sound }) => sound)));
      return ear.voices[0];
    },
  };
  return ear;
}

test('a called cabin is heard working while it still waits to leave', () => {
  const waiting = oneLift({ box: {} }).toggle().press(2).wait(60_000);
  expect(listen().hear({ lifts: sceneOf(waiting).lifts }, 0)).toMatchObject({
    state: 'idle',
    working: 1,
    travel: 0,
  });
});

test('the level and the pitch of the travel loop follow the shown speed, not the true one', () => {
  const [cruising] = sceneOf(oneLift().press(6).wait(3000)).lifts;
  const voices = [1, -2, 4].map((shownSpeed) => listen().hear({ lifts: [{ ...cruising, shownSpeed }] }, 0));
  expect(voices.map(({ travel }) => travel)).toEqual([0.25, 0.5, 1]);
  expect(voices.map(({ pitch }) => pitch)).toEqual([0.55, 0.7, 1].map((pitch) => expect.closeTo(pitch)));
});

test("a reversal of a box's door has no cue, either way", () => {
  const [ear, toggle] = [listen(), (rig) => rig.toggle()];
  const frames = film(oneLift({ box: {} }), 4000, { 100: toggle, 2400: toggle, 2500: toggle });
  for (const { scene, atMs } of frames) ear.hear(scene, atMs);
  expect([...new Set(frames.map(({ scene }) => scene.compartments[0].mode))]).toEqual([0, 1, 2, 4, 3]);
  expect(ear.sounds).toEqual(['box', 'boxDoor']);
});

test('after a reconnect the loops are right, and a departure that was missed stays unheard', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { clock, command, join } = virtualNetwork();
  const { client, cut, restore } = join();
  const ear = listen();
  feed({ update: (scene) => ear.hear(scene, clock.now()) }, client, () => ({ lifts: client.lifts.all() }));
  const pass = (ms) => (clock.advance(ms), vi.advanceTimersByTime(ms));
  pass(100);
  cut();
  command({ do: 'goto', lift: 'A', floor: 9 });
  pass(100);
  restore();
  pass(100);
  expect(ear.voices).toMatchObject([{ state: 'moving', working: 1 }]);
  expect(ear.sounds).toEqual([]);
});

test.each([
  [{ kind: 'lift', id: 'A' }, ['A', 'onA']],
  [{ kind: 'lift', id: 'B' }, ['B']],
  [{ kind: 'compartment', id: 'onA' }, ['A', 'onA']],
  [{ kind: 'compartment', id: 'van' }, ['van']],
  [undefined, []],
])('with %j selected, the dashboard plays only %j', (subject, ids) => {
  const { clock, join } = virtualNetwork({
    lifts: ['A', 'B'].map((id) => ({ id, floors: { count: 2 } })),
    compartments: [{ id: 'onA', lift: 'A' }, { id: 'van' }],
  });
  const { client } = join();
  clock.advance(1);
  const { lifts = [], compartments = [] } = sceneOfSelection(client, subject);
  expect([...lifts, ...compartments].map(({ id }) => id)).toEqual(ids);
});
