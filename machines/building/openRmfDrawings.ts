import * as z from 'zod/mini';
import type { Report } from './reader/report';
import { readShape } from './reader/shape';
import { quote } from './reader/wording';

/** What Open-RMF assumes for a drawing that was never measured. */
const UNMEASURED_METRES_PER_PIXEL = 0.05;

const drawingSchema = z.object({
  vertices: z.optional(z.array(z.tuple([z.number(), z.number()], z.unknown()))),
  // A parameter is [type code, value].
  measurements: z.optional(
    z.array(
      z.tuple([z.int(), z.int(), z.object({ distance: z.tuple([z.unknown(), z.number().check(z.gt(0))]) })]),
    ),
  ),
});

/** The scale of a level's drawing: the mean over its measurements. */
function metresPerPixel(level: unknown, report: Report): number {
  const { vertices = [], measurements = [] } = readShape(drawingSchema, level, report) ?? {};
  if (!report.isClean) return UNMEASURED_METRES_PER_PIXEL;
  if (measurements.length === 0) {
    report.warn(
      `it has no measurements, so a pixel is taken as ${UNMEASURED_METRES_PER_PIXEL} m. Add one to place its lifts exactly.`,
    );
    return UNMEASURED_METRES_PER_PIXEL;
  }
  const scales = measurements.map(([fromIndex, toIndex, { distance }], index) => {
    const [from, to] = [vertices[fromIndex], vertices[toIndex]];
    const pixels = from && to ? Math.hypot(to[0] - from[0], to[1] - from[1]) : 0;
    if (pixels > 0) return distance[1] / pixels;
    report
      .at('measurements', index)
      .fail(
        `vertices ${fromIndex} and ${toIndex} are not two different points of this level. Draw the measurement again.`,
      );
    return UNMEASURED_METRES_PER_PIXEL;
  });
  return scales.reduce((sum, scale) => sum + scale) / scales.length;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

/** From a point of a drawing to the world, in metres. */
export type Placement = (point: Point) => Point;

/** Every two are compared, so their number is bounded. A level has three or four. */
const MAX_FIDUCIALS = 100;

const fiducialsSchema = z.object({
  fiducials: z.optional(z.array(z.tuple([z.number(), z.number(), z.unknown()], z.unknown()))),
});

/** The marks that stand at the same place on every level, by name. */
function fiducialsOf(level: unknown, report: Report): Map<unknown, Point> {
  const { fiducials = [] } = readShape(fiducialsSchema, level, report) ?? {};
  return new Map(fiducials.map(([x, y, name]) => [name, { x, y }]));
}

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

const centreOf = (points: readonly Point[]): Point => ({
  x: mean(points.map(({ x }) => x)),
  y: mean(points.map(({ y }) => y)),
});

/**
 * Lays one drawing over another as Open-RMF does: by the mean stretch and turn of the lines between their
 * fiducials, with centre on centre. Undefined unless they share two that are apart.
 */
function overlay(own: Map<unknown, Point>, reference: Map<unknown, Point>): Placement | undefined {
  const shared = [...own]
    .flatMap(([name, from]) => {
      const to = reference.get(name);
      return to ? [{ from, to }] : [];
    })
    .slice(0, MAX_FIDUCIALS);
  const lineOf = (a: Point, b: Point): [length: number, angle: number] => [
    Math.hypot(b.x - a.x, b.y - a.y),
    Math.atan2(b.y - a.y, b.x - a.x),
  ];
  const lines = shared.flatMap((a, index) =>
    shared.slice(0, index).flatMap((b) => {
      const [[length, angle], [trueLength, trueAngle]] = [lineOf(a.from, b.from), lineOf(a.to, b.to)];
      return length > 0 && trueLength > 0 ? [{ stretch: length / trueLength, turn: trueAngle - angle }] : [];
    }),
  );
  if (lines.length === 0) return undefined;
  const stretch = mean(lines.map((line) => line.stretch));
  const turn = Math.atan2(
    mean(lines.map((line) => Math.sin(line.turn))),
    mean(lines.map((line) => Math.cos(line.turn))),
  );
  const [cos, sin] = [Math.cos(turn) / stretch, Math.sin(turn) / stretch];
  const [from, to] = [centreOf(shared.map((pair) => pair.from)), centreOf(shared.map((pair) => pair.to))];
  return ({ x, y }) => ({
    x: to.x + (x - from.x) * cos - (y - from.y) * sin,
    y: to.y + (x - from.x) * sin + (y - from.y) * cos,
  });
}

/** Each level's placement, worked out at the first need: a fault in a drawing that no lift uses is no matter. */
export function placements(
  levels: Readonly<Record<string, unknown>>,
  referenceName: string,
  report: Report,
): (name: string) => Placement {
  const known = new Map<string, Placement>();
  const at = (name: string): Report => report.at(name).about(`level ${quote(name)}`);
  let referenceFiducials: Map<unknown, Point> | undefined;

  function aligned(name: string): Placement | undefined {
    if (name === referenceName) return undefined;
    referenceFiducials ??= fiducialsOf(levels[referenceName], at(referenceName));
    const toReference = overlay(fiducialsOf(levels[name], at(name)), referenceFiducials);
    return toReference && ((point) => placementOf(referenceName)(toReference(point)));
  }

  function measured(name: string): Placement {
    const scale = metresPerPixel(levels[name], at(name));
    // A drawing's y runs down the page.
    return ({ x, y }) => ({ x: x * scale, y: -y * scale });
  }

  function placementOf(name: string): Placement {
    const placement = known.get(name) ?? aligned(name) ?? measured(name);
    known.set(name, placement);
    return placement;
  }
  return placementOf;
}
