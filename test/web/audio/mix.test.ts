import { expect, test } from 'vitest';
import { mix } from '../../../web/audio/mix';
import { oneLift } from '../../support/world';
import { film, FRAME_MS, sceneOf } from './scenes';

const TRIP = ['departure', 'braking', 'arrival', 'doorOpen', 'doorClose'];

function cuesIn(frames) {
  let memory;
  return frames.flatMap(({ atMs, scene }) => {
    const mixed = mix(memory, scene, atMs);
    memory = mixed.memory;
    return mixed.voices.flatMap(({ cues }) =>
      cues.map(({ sound, ageMs }) => ({ sound, atMs: atMs - ageMs })),
    );
  });
}
const soundsIn = (frames) => cuesIn(frames).map(({ sound }) => sound);
const voiceOf = (rig) => mix(undefined, sceneOf(rig), 0).voices[0];
const trip = (steps = {}) => film(oneLift(), 20_000, { 100: (rig) => rig.press(6), ...steps });

test('a trip has each of its cues once, in order', () => {
  expect(soundsIn(trip())).toEqual(TRIP);
});

test.each([1000, 6000])('a pause at %i ms and its resume repeat no cue', (atMs) => {
  const pause = (rig) => expect(rig.must('pause').view.state).toBe('paused');
  expect(soundsIn(trip({ [atMs]: pause, [atMs + 1000]: (rig) => rig.must('resume') }))).toEqual(TRIP);
});

test('after a retarget, braking falls at the new taper', () => {
  const cues = cuesIn(trip({ 600: (rig) => rig.press(3) }));
  const { travelMs, taperMs } = oneLift().press(3).view;
  expect(cues.slice(0, 5).map(({ sound }) => sound)).toEqual(TRIP);
  expect(cues[1].atMs).toBeCloseTo(100 + travelMs - taperMs);
  const rig = oneLift()
    .press(3)
    .advanceTo(travelMs - taperMs - FRAME_MS);
  expect(rig.view.speed).toBe(4);
  expect(rig.wait(2 * FRAME_MS).view.speed).toBeLessThan(4);
});

test('doors that open at the same floor bring no chime', () => {
  expect(soundsIn(film(oneLift(), 6000, { 100: (rig) => rig.press(0) }))).toEqual(['doorOpen', 'doorClose']);
});

test('the working loop runs while there is work, and the travel loop only in motion', () => {
  const rig = oneLift();
  expect(voiceOf(rig)).toMatchObject({ working: 0, travel: 0 });
  expect(voiceOf(rig.press(6).wait(3000))).toMatchObject({ working: 1, travel: 1, pitch: 1 });
  expect(voiceOf(rig.must('pause'))).toMatchObject({ working: 1, travel: 0 });
  expect(voiceOf(rig.must('resume').until('open'))).toMatchObject({ working: 1, travel: 0 });
  expect(voiceOf(rig.until('idle'))).toMatchObject({ working: 0, travel: 0 });
});

test('a late joiner hears only what follows', () => {
  const from = (startMs) => soundsIn(trip().filter(({ atMs }) => atMs >= startMs));
  expect(from(150)).toEqual(TRIP.slice(1));
  expect(from(6000)).toEqual(TRIP.slice(2));
});

test('cues that fell while a tab was hidden are dropped', () => {
  expect(soundsIn(trip().filter(({ atMs }) => atMs < 2000 || atMs > 9000))).toEqual([
    'departure',
    'doorClose',
  ]);
});

test('a box has a cue for each motion from rest, and none for a reversal', () => {
  const toggle = (rig) => rig.toggle();
  const sounds = (steps) => soundsIn(film(oneLift({ box: {} }), 20_000, steps));
  expect(sounds({ 100: toggle, 10_000: toggle })).toEqual(['box', 'boxDoor', 'boxDoor', 'box']);
  expect(sounds({ 100: toggle, 300: toggle, 400: toggle })).toEqual(['box', 'boxDoor']);
});

test('a listener hears near lifts louder and on their side, and far ones not at all', () => {
  const [lift] = sceneOf(oneLift().press(6).wait(3000)).lifts;
  const lifts = [3, -20, 200].map((x) => ({ ...lift, id: `${x}`, shownPosition: [x, 0, 0] }));
  const { voices } = mix(undefined, { lifts, listener: { position: [0, 0, 0], forward: [0, 2, 0] } }, 0);
  expect(voices.map(({ pan }) => pan)).toEqual([0.75, -1]);
  expect(voices[0].gain).toBeGreaterThan(5 * voices[1].gain);
});

test('a listener that faces nowhere, as a normalised zero vector does, hears from the middle', () => {
  const listener = { position: [2, 0, 0], forward: [NaN, NaN, NaN] };
  expect(mix(undefined, { ...sceneOf(oneLift()), listener }, 0).voices).toMatchObject([{ gain: 1, pan: 0 }]);
});

test('the buzzer sounds while doors nudge, and their closing is heard for twice as long', () => {
  const rig = oneLift({ profile: { doorNudgeMs: 5000 } })
    .press(0)
    .until('open');
  rig.must('obstruct', { value: true }).press(3);
  const held = mix(undefined, sceneOf(rig), 0);
  expect(held.voices[0].buzzer).toBe(0);
  expect(mix(held.memory, sceneOf(rig.until('closing')), 10).voices).toMatchObject([
    { buzzer: 1, cues: [{ sound: 'doorClose', ageMs: 0, lastsMs: 2000 }] },
  ]);
  expect(voiceOf(rig.until('moving')).buzzer).toBe(0);
});

test('an overload buzzes only while it keeps the doors open', () => {
  const rig = oneLift({ profile: { holdOnOverload: true } })
    .press(3)
    .wait(500);
  expect(voiceOf(rig.must('load', { value: 99 })).buzzer).toBe(0);
  expect(voiceOf(rig.until('open')).buzzer).toBe(1);
  expect(voiceOf(rig.must('load', { value: 1 })).buzzer).toBe(0);
  expect(voiceOf(rig.must('load', { value: 99 }).must('alarm', { value: true })).buzzer).toBe(0);
});

test('recalled cars share one alarm, which is heard from the nearest until it ends', () => {
  const rig = oneLift().must('alarm', { value: true });
  const [lift] = sceneOf(rig).lifts;
  const alarmsAt = (...places) => {
    const lifts = places.map((x) => ({ ...lift, id: `${x}`, shownPosition: [x, 0, 0] }));
    const listener = { position: [0, 0, 0], forward: [0, 1, 0] };
    return mix(undefined, { lifts, listener }, 0).voices.filter(({ alarm }) => alarm > 0);
  };
  expect(alarmsAt(-20, 3, 30)).toMatchObject([{ gain: 1, pan: 0.75 }]);
  expect(alarmsAt(200)).toEqual([]);
  expect(mix(undefined, sceneOf(rig.must('alarm', { value: false })), 0).voices).toMatchObject([
    { alarm: 0 },
  ]);
});
