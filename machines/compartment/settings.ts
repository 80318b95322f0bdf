export interface BoxSettings {
  /** Metres that the box lowers. */
  readonly boxTravel: number;
  readonly boxSpeed: number;
  /** Degrees that the door swings. */
  readonly doorSwing: number;
  readonly doorSpeed: number;
  /** A vehicle at this speed or less is parked. */
  readonly parkedSpeed: number;
}

export const DEFAULT_BOX: BoxSettings = {
  boxTravel: 1.2,
  boxSpeed: 0.6,
  doorSwing: 90,
  doorSpeed: 90,
  parkedSpeed: 0.03,
};
