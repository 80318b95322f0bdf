import * as z from 'zod/mini';
import { parseDocument } from '../../machines/building/reader/document';
import { Report } from '../../machines/building/reader/report';
import { isRecord } from '../../machines/building/reader/scalars';
import { readShape } from '../../machines/building/reader/shape';
import { coordinateSchema } from '../../machines/protocol/fields';
import type { Level } from '../../machines/rider/space/level';
import { givenLevelSchema, readLevel } from '../engine/levels';
import { readInput } from '../store/inputFiles';

const fileSchema = z.strictObject({ ...givenLevelSchema.shape, ground: z.optional(coordinateSchema) });

/** Reads a level from YAML or JSON, as a building file is read. */
export async function loadLevel(path: string, maxFileBytes?: number): Promise<Level> {
  const document = parseDocument(await readInput(path, maxFileBytes), path, maxFileBytes);
  const { value } = Report.on(document, (given, report) => readShape(fileSchema, given, report));
  // To `readShape` a null is a value left out, but here it says that there is no ground.
  const isGroundless = isRecord(document.value) && document.value.ground === null;
  return readLevel(path, isGroundless ? { ...value, ground: null } : value);
}
