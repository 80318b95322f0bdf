import type { Report } from './reader/report';
import { readShape } from './reader/shape';
import { listOf } from './reader/wording';
import { DEFAULT_PROFILE, type Curve, type Profile } from '../lift/profile';
import { tidy } from '../math';
import { profileSchema } from './schema';

const CURVES = ['accelCurve', 'brakeCurve'] as const;

function resolveCurve(name: string, points: Curve, report: Report): Curve {
  const curve = points.map(([x, y]) => [tidy(x), y] as const);
  curve.forEach(([x, y], index) => {
    const [lastX, lastY] = curve[index - 1] ?? [-1, 0];
    const fail = (fault: string): void => report.at(name, index).fail(`${name} ${fault}`);
    if (x <= lastX) fail(`has x = ${x} after x = ${lastX}. Give each point a greater x than the one before.`);
    else if (y < lastY)
      fail(`falls from y = ${lastY} to y = ${y}. Give each point at least the y before it.`);
    else if (x === 1 && y !== 1) fail(`ends at [1, ${y}], short of cruise speed. End it at [1, 1].`);
  });
  return curve;
}

const AUDIO_FILE = /\.(wav|mp3|ogg|opus|flac|m4a|aac|webm)$/i;

/** `./bell.wav` and `bell.wav` are one file, and must be one URL. */
const withoutDots = (sounds: object): Profile['sounds'] =>
  Object.fromEntries(
    Object.entries(sounds).flatMap(([sound, file]) =>
      typeof file === 'string' ? [[sound, file.replace(/^\.\//, '')]] : [],
    ),
  );

/** A sample is served to anyone who can reach the server, so it must be audio, and from the building's folder. */
function checkSamples(sounds: Profile['sounds'] = {}, report: Report): void {
  for (const [sound, file] of Object.entries(sounds)) {
    const fail = (fault: string): void => report.at('sounds', sound).fail(`the sample "${file}" ${fault}`);
    if (/[\\:]/.test(file) || file.split('/').some((part) => ['', '.', '..'].includes(part)))
      fail(`is not a plain path inside the building file's folder. Write it like sounds/bell.wav.`);
    else if (!AUDIO_FILE.test(file))
      fail('is not an audio file. Use wav, mp3, ogg, opus, flac, m4a, aac or webm.');
  }
}

/** Checks one profile, and takes what it leaves out from the built-in defaults. */
export function resolveProfile(value: unknown, report: Report): Profile | undefined {
  const entry = readShape(profileSchema, value, report);
  if (!entry) return undefined;
  const given = { ...DEFAULT_PROFILE, ...entry, ...(entry.sounds && { sounds: withoutDots(entry.sounds) }) };
  const profile: Profile = {
    ...given,
    accelDistance: tidy(given.accelDistance),
    brakeDistance: tidy(given.brakeDistance),
    accelCurve: resolveCurve('accelCurve', given.accelCurve, report),
    brakeCurve: resolveCurve('brakeCurve', given.brakeCurve, report),
  };

  checkSamples(profile.sounds, report);

  const missing = CURVES.filter((name) => profile.useCurves && profile[name].length === 0);
  if (missing.length > 0) {
    const exponents = missing.map((name) => name.replace('Curve', 'Exponent'));
    report
      .at('useCurves')
      .warn(
        `useCurves is on with no points in ${listOf(missing, 'or')}. Falling back to ${listOf(exponents, 'and')}.`,
      );
  }
  if (profile.minSpeed > profile.cruiseSpeed) {
    report.warn(
      `minSpeed is above cruiseSpeed, so the cabin always runs at ${profile.minSpeed} m/s. Lower minSpeed.`,
    );
  }
  return report.isClean ? profile : undefined;
}
