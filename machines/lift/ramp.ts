import type { Curve, SpeedLaw } from './profile';

/**
 * Speed over the distance from a stop, with its exact integral. Braking is a ramp too, read from the
 * destination backwards. Times are seconds.
 */
interface Ramp {
  speedAt(distance: number): number;
  timeTo(distance: number): number;
  distanceAfter(seconds: number): number;
}

/** One stretch of a ramp, measured from its own start. */
interface Piece extends Ramp {
  readonly length: number;
}

function steady(speed: number, length: number): Piece {
  return { length, speedAt: () => speed, timeTo: (x) => x / speed, distanceAfter: (t) => t * speed };
}

/** `speed = from + slope * x` integrates to a logarithm, so an authored curve needs no table. */
function linear(from: number, to: number, length: number): Piece {
  const slope = (to - from) / length;
  if (slope === 0) return steady(from, length);
  return {
    length,
    speedAt: (x) => from + slope * x,
    timeTo: (x) => Math.log1p((slope * x) / from) / slope,
    distanceAfter: (t) => (from * Math.expm1(slope * t)) / slope,
  };
}

/** `speed = cruise * (x / full) ** exponent`, from `start` to `full`. */
function power(cruise: number, exponent: number, start: number, full: number): Piece {
  const order = 1 - exponent;
  const logStart = Math.log(start / full);
  const offset = Math.exp(order * logStart);
  const unit = full / cruise;
  // Written with expm1 and log1p, which stay exact as the exponent nears 1.
  const timeTo = (x: number): number => {
    const logRatio = Math.log((start + x) / full) - logStart;
    return unit * offset * (order === 0 ? logRatio : Math.expm1(order * logRatio) / order);
  };
  const distanceAfter = (t: number): number => {
    const scaled = t / (unit * offset);
    return start * Math.expm1(order === 0 ? scaled : Math.log1p(order * scaled) / order);
  };
  return {
    length: full - start,
    speedAt: (x) => cruise * ((start + x) / full) ** exponent,
    timeTo,
    distanceAfter,
  };
}

/** Keeps the creep's end from rounding to 0 under a tiny exponent. No time can be measured over it. */
const SHORTEST_CREEP_SHARE = 1e-100;

function powerPieces({ cruiseSpeed, minSpeed }: SpeedLaw, length: number, exponent: number): Piece[] {
  if (exponent === 0) return [];
  const creep = length * Math.max((minSpeed / cruiseSpeed) ** (1 / exponent), SHORTEST_CREEP_SHARE);
  return [steady(minSpeed, creep), power(cruiseSpeed, exponent, creep, length)];
}

function curvePieces({ cruiseSpeed, minSpeed }: SpeedLaw, length: number, curve: Curve): Piece[] {
  const points: Curve = [[0, 0], ...curve, [1, 1]];
  return points.slice(1).flatMap(([x, y], index) => {
    const [fromX, fromY] = points[index] ?? [0, 0];
    const [from, to, span] = [fromY * cruiseSpeed, y * cruiseSpeed, (x - fromX) * length];
    if (to <= minSpeed) return [steady(minSpeed, span)];
    const creep = from < minSpeed ? (span * (minSpeed - from)) / (to - from) : 0;
    return [steady(minSpeed, creep), linear(Math.max(from, minSpeed), to, span - creep)];
  });
}

function join(pieces: readonly Piece[], topSpeed: number): Ramp {
  let [distance, time] = [0, 0];
  const placed = pieces
    .filter((piece) => piece.length > 0)
    .map((piece) => {
      const start = { piece, distance, time };
      distance += piece.length;
      time += piece.timeTo(piece.length);
      return { ...start, endDistance: distance, endTime: time };
    });
  const cruise = { piece: steady(topSpeed, Infinity), distance, time };
  const pieceAt = (x: number): typeof cruise => placed.find((at) => x < at.endDistance) ?? cruise;
  return {
    speedAt(x) {
      const at = pieceAt(x);
      return Math.min(topSpeed, at.piece.speedAt(x - at.distance));
    },
    timeTo(x) {
      const at = pieceAt(x);
      return at.time + at.piece.timeTo(x - at.distance);
    },
    distanceAfter(t) {
      const at = placed.find((candidate) => t < candidate.endTime) ?? cruise;
      return at.distance + at.piece.distanceAfter(t - at.time);
    },
  };
}

function buildRamp(law: SpeedLaw, length: number, exponent: number, curve: Curve): Ramp {
  if (length === 0 || law.minSpeed >= law.cruiseSpeed) {
    return join([], Math.max(law.minSpeed, law.cruiseSpeed));
  }
  const authored = law.useCurves && curve.length > 0;
  return join(
    authored ? curvePieces(law, length, curve) : powerPieces(law, length, exponent),
    law.cruiseSpeed,
  );
}

export interface Ramps {
  readonly accel: Ramp;
  readonly brake: Ramp;
}

const built = new WeakMap<SpeedLaw, Ramps>();

export function rampsOf(law: SpeedLaw): Ramps {
  let ramps = built.get(law);
  if (!ramps) {
    ramps = {
      accel: buildRamp(law, law.accelDistance, law.accelExponent, law.accelCurve),
      brake: buildRamp(law, law.brakeDistance, law.brakeExponent, law.brakeCurve),
    };
    built.set(law, ramps);
  }
  return ramps;
}
