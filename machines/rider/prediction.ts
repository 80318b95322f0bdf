import { magnitude, subtract, type Vec3 } from '../math';
import type { Body } from './body';
import type { RiderInput } from './input';
import { worldPosition, type Scene } from './space/scene';
import { stepRider } from './step';

/** Two seconds' worth. With the link down for longer, the oldest inputs are dropped. */
const MAX_SAVED_MOVES = 120;

/** Runs the player's own rider ahead of the server, and keeps the moves that it has not acknowledged. */
export class Prediction {
  /** One step earlier, to draw between. */
  previous: Body;
  private saved: RiderInput[] = [];

  constructor(
    public body: Body,
    private readonly scene: Scene,
  ) {
    this.previous = body;
  }

  step(input: RiderInput): void {
    this.previous = this.body;
    this.body = stepRider(this.body, input, this.scene, input.at);
    if (this.saved.push(input) > MAX_SAVED_MOVES) this.saved.shift();
  }

  /** Starts again from the server's state and replays the rest. Returns how far that moved the rider. */
  reconcile(acknowledged: number, confirmed: Body): Vec3 {
    const [predicted, moves] = [this.body, this.saved.filter(({ number }) => number > acknowledged)];
    const earlier = this.previous;
    this.reset(confirmed);
    for (const move of moves) this.step(move);
    const { at, lift } = this.body;
    const [was, is] =
      lift === predicted.lift
        ? [predicted.position, this.body.position]
        : [predicted, this.body].map((one) => worldPosition(this.scene, one, at));
    const correction: Vec3 = was && is ? subtract(is, was) : [Infinity, 0, 0];
    if (moves.length === 0 && magnitude(correction) === 0) this.previous = earlier;
    return correction;
  }

  reset(body: Body): void {
    [this.body, this.previous, this.saved] = [body, body, []];
  }
}
