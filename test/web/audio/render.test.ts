import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeInBrowser } from '../../support/browser';
import { folderWith } from '../../support/files';
import { startServer, TOWER } from '../../support/server';
import { oneLift } from '../../support/world';
import { between, correlation, harnessScript, largestStep, peak, RATE, render, rms } from './harness';
import { film, sceneOf } from './scenes';

/** Names a file for the whole trip's raw samples, and has the figures printed. */
const { SOUND_REPORT } = process.env;
const report = (figures) => SOUND_REPORT && console.log(figures);

const PRESS_MS = 505;
const { travelMs, taperMs } = oneLift().press(6).view;
const ARRIVAL_MS = PRESS_MS + travelMs;
const trip = (profile = {}) => film(oneLift({ profile }), 13_500, { [PRESS_MS]: (rig) => rig.press(6) });
const cruising = (profile = {}) => sceneOf(oneLift({ profile }).press(6).wait(3000));

/** How long after its instant a cue becomes audible, out of exact silence. */
function onsetErrorMs(samples, instantMs) {
  const first = between(samples, instantMs - 30).findIndex((sample) => Math.abs(sample) > 0.001);
  return (first / RATE) * 1000 - 30;
}

/** One second of a constant half of full scale. */
function wavFile() {
  const file = Buffer.alloc(44 + 2 * RATE, Buffer.from([0, 0x40]));
  file.write('RIFF....WAVEfmt ');
  [16, 0x10001, RATE, 2 * RATE, 0x100002].forEach((word, at) => file.writeUInt32LE(word, 16 + 4 * at));
  file.write('data', 36);
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(2 * RATE, 40);
  return file;
}

const WARNINGS = {
  alarm: (profile = {}) => sceneOf(oneLift({ profile }).must('alarm', { value: true }).until('open')),
  buzzer: (profile = {}) =>
    sceneOf(
      oneLift({ profile: { ...profile, holdOnOverload: true } })
        .press(0)
        .until('open')
        .must('load', { value: 99 }),
    ),
};

describeInBrowser('sound, rendered offline', (visit) => {
  const rendered = async (job) => render(await visit('about:blank'), job);

  test('a trip leaves headroom, has exact silence on both sides, and releases its nodes', async () => {
    const { samples, nodesLeft } = await rendered({ frames: trip(), seconds: 14 });
    if (SOUND_REPORT) writeFileSync(SOUND_REPORT, samples);
    report({ peak: peak(samples) });
    expect(peak(samples)).toBeGreaterThan(0.1);
    expect(peak(samples)).toBeLessThan(0.6);
    expect(peak(between(samples, 0, PRESS_MS))).toBe(0);
    expect(peak(between(samples, ARRIVAL_MS + 5300))).toBe(0);
    expect(nodesLeft).toBe(0);
  });

  test('the level of the travel loop tracks the shown speed', async () => {
    const frames = trip();
    const { samples } = await rendered({ frames, seconds: 14, solo: 'travel' });
    const moving = frames.filter(({ scene }, at) => at % 6 === 0 && scene.lifts[0].state === 'moving');
    const levels = moving.map(({ atMs }) => rms(between(samples, atMs - 50, atMs + 50)));
    const tracking = correlation(
      levels,
      moving.map(({ scene }) => scene.lifts[0].shownSpeed),
    );
    report({ tracking });
    expect(tracking).toBeGreaterThan(0.95);
    expect(peak(between(samples, ARRIVAL_MS + 250))).toBe(0);
  });

  test('each cue of a trip starts within a frame and a little of its instant', async () => {
    const { samples } = await rendered({ frames: trip(), seconds: 14, solo: 'cues' });
    const instants = {
      departure: PRESS_MS,
      braking: ARRIVAL_MS - taperMs,
      arrival: ARRIVAL_MS,
      doorClose: ARRIVAL_MS + 4000,
    };
    for (const [cue, instantMs] of Object.entries(instants)) {
      report({ [cue]: onsetErrorMs(samples, instantMs) });
      expect(Math.abs(onsetErrorMs(samples, instantMs)), cue).toBeLessThan(cue === 'braking' ? 5 : 22);
    }
  });

  test.each([
    ['doorOpen', 0, (rig) => rig.press(0)],
    ['box', 0, (rig) => rig.toggle()],
    ['boxDoor', 20_000, (rig) => rig.toggle()],
  ])('the %s cue starts as promptly', async (cue, openMs, act) => {
    const rig = oneLift({ box: {} });
    if (openMs) rig.toggle().wait(openMs);
    const frames = [
      { atMs: 400, scene: sceneOf(rig) },
      { atMs: 517, scene: sceneOf(act(rig).wait(517 - PRESS_MS)) },
    ];
    const { samples } = await rendered({ frames, seconds: 1, solo: 'cues' });
    report({ [cue]: onsetErrorMs(samples, PRESS_MS) });
    expect(Math.abs(onsetErrorMs(samples, PRESS_MS))).toBeLessThan(22);
  });

  test.each(['buzzer', 'alarm'])('the %s starts promptly, goes on, and ends in silence', async (name) => {
    const frames = [
      { atMs: 517, scene: WARNINGS[name]() },
      { atMs: 3000, scene: sceneOf(oneLift().press(0).until('open')) },
    ];
    const { samples } = await rendered({ frames, seconds: 3.5, solo: 'cues' });
    report({ [name]: onsetErrorMs(samples, PRESS_MS), peak: peak(samples) });
    expect(Math.abs(onsetErrorMs(samples, PRESS_MS))).toBeLessThan(22);
    expect(rms(between(samples, 2500, 3000))).toBeGreaterThan(0.02);
    expect(peak(samples)).toBeLessThan(0.3);
    expect(peak(between(samples, 3300))).toBe(0);
  });

  test('the alarm of twelve cars is exactly that of one', async () => {
    const [lift] = WARNINGS.alarm().lifts;
    const heard = async (length) => {
      const lifts = Array.from({ length }, (_, id) => ({ ...lift, id: `${id}` }));
      return (await rendered({ frames: [{ atMs: 100, scene: { lifts } }], seconds: 0.5, solo: 'cues' }))
        .samples;
    };
    const [one, twelve] = [await heard(1), await heard(12)];
    expect(peak(one)).toBeGreaterThan(0.05);
    expect(peak(twelve.map((sample, at) => sample - one[at]))).toBe(0);
  });

  test.each(['buzzer', 'alarm'])('a sample replaces the %s', async (name) => {
    const profile = { sounds: { [name]: 'own.wav' } };
    const building = JSON.stringify({ ...TOWER, profiles: { default: profile } });
    const path = folderWith({ 'tower.json': building, 'own.wav': wavFile() });
    const { server } = await startServer({ building: path('tower.json') });
    const frames = [{ atMs: 100, scene: WARNINGS[name](profile) }];
    const job = { frames, seconds: 1, solo: 'cues', waitForSamples: 1 };
    const { samples } = await render(await visit(server.url), job);
    expect(rms(between(samples, 600))).toBeCloseTo(0.5 * Math.SQRT1_2, 2);
  });

  test('200 lifts in step do not clip', async () => {
    const frames = trip().filter(({ atMs }, at) => at % 12 === 0 && atMs < 9000);
    for (const { scene } of frames) {
      const [{ floors, ...lift }] = scene.lifts;
      scene.lifts = Array.from({ length: 200 }, (_, id) => ({
        ...lift,
        id: `${id}`,
        floorCount: floors.length,
      }));
    }
    const { samples } = await rendered({ frames, seconds: 9 });
    report({ crowdPeak: peak(samples) });
    expect(peak(samples)).toBeGreaterThan(0.3);
    expect(peak(samples)).toBeLessThan(0.96);
  });

  test.each([
    ['stop', { scene: {} }],
    ['mute', { muted: true }],
    ['close', { close: true }],
  ])('a start and a %s have no step, and end at zero', async (name, ending) => {
    const frames = [
      { atMs: 100, scene: cruising() },
      { atMs: 500, ...ending },
    ];
    const { samples } = await rendered({ frames, seconds: 1, flat: true });
    const step = largestStep(samples) / peak(samples);
    report({ [name]: step });
    expect(peak(samples)).toBeCloseTo(2 * 0.25 * Math.SQRT1_2, 3);
    expect(step).toBeLessThan(0.002);
    expect(peak(between(samples, 700))).toBe(0);
  });

  test('a refusal that cuts another short has no step', async () => {
    const frames = [100, 200].map((atMs) => ({ atMs, refusal: true }));
    const { samples } = await rendered({ frames, seconds: 1, flat: true });
    expect(largestStep(samples) / peak(samples)).toBeLessThan(0.02);
    expect(peak(between(samples, 600))).toBe(0);
  });

  test("at a headset's 8 kHz, the box's door still makes a sound that can be played", async () => {
    const rig = oneLift({ box: {} }).toggle().wait(20_000);
    const frames = [
      { atMs: 100, scene: sceneOf(rig) },
      { atMs: 200, scene: sceneOf(rig.toggle()) },
    ];
    const { samples } = await rendered({ frames, seconds: 1.5, rate: 8000 });
    expect(peak(samples)).toBeGreaterThan(0.02);
    expect(peak(samples)).toBeLessThan(0.4);
  });

  test("a click wakes a game's own context once, and then leaves its pausing to the game", async () => {
    const page = await visit('about:blank');
    await page.evaluate(await harnessScript());
    await page.evaluate(() => {
      const context = (globalThis.context = new AudioContext());
      const resume = context.resume.bind(context);
      Object.assign(context, { asked: 0, resume: () => (context.asked++, resume()) });
      const client = { connection: 'reconnecting', on: () => () => {} };
      return context
        .suspend()
        .then(() => void globalThis.harness.followSound(client, { destination: context.destination }));
    });
    const read = () => page.evaluate(() => [globalThis.context.state, globalThis.context.asked]);
    await page.mouse.click(1, 1);
    await expect.poll(read).toEqual(['running', 1]);
    await page.evaluate(() => globalThis.context.suspend());
    await page.mouse.click(1, 1);
    expect(await read()).toEqual(['suspended', 1]);
  });

  test('the motor stops when updates do', async () => {
    const { samples } = await rendered({
      frames: [{ atMs: 100, scene: cruising() }],
      seconds: 2.5,
      solo: 'travel',
    });
    expect(peak(between(samples, 1000, 1500))).toBeGreaterThan(0.1);
    expect(peak(between(samples, 2000))).toBe(0);
  });

  test('a sample replaces its sound, and one that fails falls back with one warning', async () => {
    const profile = { sounds: { working: 'hum.wav', travel: 'broken.wav' } };
    const building = JSON.stringify({ ...TOWER, profiles: { default: profile } });
    const path = folderWith({ 'tower.json': building, 'hum.wav': wavFile(), 'broken.wav': 'no audio' });
    const { server } = await startServer({ building: path('tower.json') });
    const frames = [100, 200, 300].map((atMs) => ({ atMs, scene: cruising(profile) }));
    const page = await visit(server.url);
    const { samples, warnings } = await render(page, { frames, seconds: 1, waitForSamples: 2 });
    const steady = between(samples, 600);
    const mean = steady.reduce((sum, sample) => sum + sample) / steady.length;
    expect(mean).toBeCloseTo(0.5 * Math.SQRT1_2, 1);
    expect(rms(steady.map((sample) => sample - mean))).toBeGreaterThan(0.03);
    expect(warnings).toEqual([expect.stringContaining('"broken.wav" did not load')]);
  });
});
