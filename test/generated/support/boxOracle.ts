import { expect } from 'vitest';

const SLACK = 1e-3;

/** The compartment's table of modes, as the manual gives it. */
const MODES = [
  { toggled: 1 },
  { toggled: 5, endsIn: 2, secondsLeft: (box) => (box.boxTravel + box.boxHeight) / box.boxSpeed },
  { toggled: 4, endsIn: 3, secondsLeft: (box) => (box.doorSwing - box.doorAngle) / box.doorSpeed },
  { toggled: 4 },
  { toggled: 2, endsIn: 5, secondsLeft: (box) => box.doorAngle / box.doorSpeed },
  { toggled: 1, endsIn: 0, secondsLeft: (box) => -box.boxHeight / box.boxSpeed },
];

/** The compartment's promises, checked on what a client sees, with no chart. */
export class BoxOracle {
  /** When the present mode must end by itself. */
  dueAt = null;

  constructor(
    private last,
    private lastAt,
  ) {}

  see(box, at, toggled = false) {
    const { last } = this;
    const ended = this.dueAt !== null && at >= this.dueAt;
    const untouched = ended ? MODES[last.mode].endsIn : last.mode;
    expect(box.mode, 'the mode').toBe(toggled ? MODES[last.mode].toggled : untouched);
    expect(box.revision !== last.revision, 'news comes with a new mode, only').toBe(box.mode !== last.mode);
    expect(box.held, 'the carrier is held while the box is out').toBe(box.mode !== 0);
    this.checkPose(box, (at - this.lastAt) / 1000);
    const secondsLeft = MODES[box.mode].secondsLeft?.(box);
    if (box.mode !== last.mode)
      this.dueAt = secondsLeft === undefined ? null : at + secondsLeft * 1000 - 1e-6;
    [this.last, this.lastAt] = [box, at];
  }

  private checkPose(box, seconds) {
    const moved = (part) => Math.abs(box[part] - this.last[part]);
    expect(moved('boxHeight'), 'the box never jumps').toBeLessThan(box.boxSpeed * seconds + SLACK);
    expect(moved('doorAngle'), 'the door never jumps').toBeLessThan(box.doorSpeed * seconds + SLACK);
    if (box.doorAngle !== 0) expect(box.boxHeight, 'the door opens only fully down').toBe(-box.boxTravel);
    if (box.mode === 0) expect(box.boxHeight).toBeCloseTo(0, 9);
    if (box.mode === 3) expect(box.doorAngle).toBe(box.doorSwing);
  }
}
