import { fileURLToPath } from 'node:url';
import { build } from 'vite';

export const RATE = 48_000;

let bundled;

/** The engine and the client as one script, which sets `harness`. */
export async function harnessScript() {
  const entry = fileURLToPath(new URL('page.ts', import.meta.url));
  const lib = { entry, name: 'page', formats: ['iife'] };
  bundled ??= build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
  return (await bundled)[0].output[0].code;
}

export async function render(page, job) {
  await page.evaluate(await harnessScript());
  const { base64, ...rest } = await page.evaluate(
    (json) => globalThis.harness.render(JSON.parse(json)),
    JSON.stringify({ rate: RATE, ...job }),
  );
  return { samples: new Float32Array(Uint8Array.from(Buffer.from(base64, 'base64')).buffer), ...rest };
}

export const between = (samples, fromMs, toMs = Infinity) =>
  samples.subarray(Math.round((fromMs * RATE) / 1000), Math.round((toMs * RATE) / 1000));

export const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

export const largestStep = (samples) => peak(samples.map((sample, at) => sample - (samples[at - 1] ?? 0)));

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

export const rms = (samples) => Math.sqrt(dot(samples, samples) / samples.length);

export function correlation(...series) {
  const [a, b] = series.map((values) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return values.map((value) => value - mean);
  });
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}
