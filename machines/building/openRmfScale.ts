import * as z from 'zod/mini';
import type { Report } from './reader/report';
import { readShape } from './reader/shape';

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
export function metresPerPixel(level: unknown, report: Report): number {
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
