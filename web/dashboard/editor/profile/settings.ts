import type { Profile } from '../../../../machines/lift/profile';

type NumberKey = { [Key in keyof Profile]-?: Profile[Key] extends number ? Key : never }[keyof Profile];

/** A slider's range is the useful one. Its field takes whatever a building file does. */
export interface Setting {
  readonly key: NumberKey;
  readonly label: string;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

const setting = (
  key: NumberKey,
  label: string,
  unit: string,
  max: number,
  step: number,
  min = 0,
): Setting => ({
  key,
  label,
  unit,
  min,
  max,
  step,
});

export const MOTION = [
  setting('cruiseSpeed', 'Top speed', 'm/s', 20, 0.1, 0.1),
  setting('minSpeed', 'Creep speed', 'm/s', 2, 0.01, 0.01),
  setting('accelDistance', 'Start ramp', 'm', 30, 0.1),
  setting('brakeDistance', 'Stop ramp', 'm', 30, 0.1),
];

export const EXPONENTS = [
  setting('accelExponent', 'Start softness', '', 2, 0.05),
  setting('brakeExponent', 'Stop softness', '', 2, 0.05),
];

export const DOORS = [
  setting('doorOpenMs', 'Opening', 'ms', 5000, 50),
  setting('doorDwellMs', 'Staying open', 'ms', 15_000, 100),
  setting('doorCloseMs', 'Closing', 'ms', 5000, 50),
];

export const FINE_POINTS = [
  setting('doorHoldLimitMs', 'Longest hold', 'ms', 60_000, 500),
  setting('doorPushSpeed', 'Push speed', 'm/s', 5, 0.1),
  setting('doorPushClearance', 'Push clear by', 'm', 2, 0.05),
  setting('displayEaseRate', 'Ease rate', '/s', 30, 0.5),
  setting('displaySnapDistance', 'Snap beyond', 'm', 10, 0.1),
];
