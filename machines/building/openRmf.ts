import * as z from 'zod/mini';
import { DEFAULT_PROFILE, type Profile } from '../lift/profile';
import type { Side } from '../lift/shaft';
import { tidy } from '../math';
import type { Building, BuildingLimits, LiftDefinition } from './building';
import { checkLiftCount } from './checkBuilding';
import { placements, type Placement } from './openRmfDrawings';
import type { Report } from './reader/report';
import { readShape } from './reader/shape';
import { isRecord } from './reader/scalars';
import { quote, suggest } from './reader/wording';
import { resolveLift } from './resolveLift';
import { cabinSize, coordinate, label, worldCoordinate } from './schema';

/** A map holds no speeds. Open-RMF runs lifts at 2 m/s and 1 m/s², which takes ramps of 2 m. */
const OPEN_RMF_PROFILE: Profile = { ...DEFAULT_PROFILE, cruiseSpeed: 2, accelDistance: 2, brakeDistance: 2 };

/** A drawing is no finer than a millimetre, and further digits only clutter the editor and a saved file. */
const toMillimetre = (metres: number): number => Math.round(metres * 1000) / 1000 + 0;

const mapSchema = z.object({
  name: z.optional(label),
  coordinate_system: z.optional(z.enum(['reference_image', 'cartesian_meters'])),
  reference_level_name: z.optional(label),
  levels: z.record(
    z.string(),
    z.object({
      elevation: z.optional(coordinate),
      fiducials: z.optional(z.unknown()),
      vertices: z.optional(z.unknown()),
      measurements: z.optional(z.unknown()),
    }),
  ),
  lifts: z.optional(z.record(z.string(), z.unknown())),
});

const liftSchema = z.object({
  x: worldCoordinate,
  y: worldCoordinate,
  yaw: z.optional(coordinate),
  width: z.optional(cabinSize),
  depth: z.optional(cabinSize),
  reference_floor_name: z.optional(label),
  initial_floor_name: z.optional(label),
  doors: z.optional(z.record(z.string(), z.object({ x: coordinate, y: coordinate }))),
  level_doors: z.optional(z.record(z.string(), z.array(label))),
});

type MapLift = z.infer<typeof liftSchema>;

interface Level {
  readonly floor: number;
  readonly elevation: number;
  readonly place: Placement;
}

type Levels = ReadonlyMap<string, Level>;

export const isOpenRmf = (value: unknown): boolean =>
  isRecord(value) && isRecord(value.levels) && !Array.isArray(value.lifts);

function numberLevels(map: z.infer<typeof mapSchema>, referenceName: string, report: Report): Levels {
  const placementOf = placements(map.levels, referenceName, report);
  const rising = Object.entries(map.levels)
    .map(([name, { elevation = 0 }]) => ({ name, elevation }))
    .sort((a, b) => a.elevation - b.elevation);
  return new Map(
    rising.map(({ name, elevation }, floor) => {
      const place: Placement = (point) =>
        map.coordinate_system === 'cartesian_meters' ? point : placementOf(name)(point);
      return [name, { floor, elevation, place }];
    }),
  );
}

function lookUp<T>(noun: string, name: string, known: ReadonlyMap<string, T>, report: Report): T | undefined {
  if (!known.has(name)) {
    const mend = known.size > 0 ? suggest(name, [...known.keys()]) : `Add it under ${noun}s.`;
    report.fail(`there is no ${noun} ${quote(name)}. ${mend}`);
  }
  return known.get(name);
}

/** The wall that a door is nearest to, for the cabin's proportions. */
function sideOf({ x, y }: { x: number; y: number }, { width = 1, depth = 1 }: MapLift): Side {
  if (Math.abs(x) / width > Math.abs(y) / depth) return x < 0 ? 'left' : 'right';
  return y > 0 ? 'rear' : 'front';
}

function convertLift(
  id: string,
  value: unknown,
  { levels, referenceName, maxFloors }: { levels: Levels; referenceName: string; maxFloors: number },
  report: Report,
): LiftDefinition | undefined {
  const lift = readShape(liftSchema, value, report);
  if (!lift || !report.isClean) return undefined;
  const doors = new Map(Object.entries(lift.doors ?? {}).map(([name, door]) => [name, sideOf(door, lift)]));
  const served = Object.entries(lift.level_doors ?? {}).flatMap(([name, doorNames]) => {
    const here = report.at('level_doors', name);
    const level = lookUp('level', name, levels, here);
    const sides = doorNames.flatMap((door) => lookUp('door', door, doors, here) ?? []);
    return level ? [{ ...level, name, sides }] : [];
  });
  if (served.length === 0) {
    report.at('level_doors').warn('it serves no level, so it is left out. Name its levels in level_doors.');
    return undefined;
  }

  const reference = lookUp(
    'level',
    lift.reference_floor_name ?? referenceName,
    levels,
    report.at('reference_floor_name'),
  );
  const { x, y } = reference?.place(lift) ?? lift;
  const initial = served.find(({ name }) => name === lift.initial_floor_name);
  if (!initial && lift.initial_floor_name !== undefined) {
    report
      .at('initial_floor_name')
      .warn(`it does not serve ${quote(lift.initial_floor_name)}, so it starts at its lowest level.`);
  }
  // A stop's height is its level's elevation, unless the shaft must start below the ground.
  const baseZ = served.reduce((lowest, { elevation }) => Math.min(lowest, elevation), 0);
  const entry = {
    id,
    initialFloor: initial?.floor,
    shaft: { base: [toMillimetre(x), toMillimetre(y), baseZ] },
    cabin: { width: lift.width, depth: lift.depth, yaw: tidy((((lift.yaw ?? 0) * 180) / Math.PI) % 360) },
    floors: served.map(({ floor, name, sides, elevation }) => ({
      floor,
      name,
      sides,
      height: elevation - baseZ,
    })),
  };
  return resolveLift(entry, { profileNames: ['default'], maxFloors }, report);
}

/** Checks an Open-RMF building map, and takes its levels and lifts. */
export function checkOpenRmf(
  value: unknown,
  { maxFloors, maxLifts }: Required<BuildingLimits>,
  report: Report,
): Building | undefined {
  const map = readShape(mapSchema, value, report);
  if (!map) return undefined;
  const entries = Object.entries(map.lifts ?? {});
  if (!checkLiftCount(entries.length, maxLifts, report.at('lifts'))) return undefined;
  const referenceName =
    map.reference_level_name ?? report.at('levels').firstWritten(Object.keys(map.levels)) ?? '';
  const levels = numberLevels(map, referenceName, report.at('levels'));
  if (map.reference_level_name && !levels.has(referenceName)) {
    report
      .at('reference_level_name')
      .warn(
        `there is no level ${quote(referenceName)}, so fiducials are not used. ${suggest(referenceName, [...levels.keys()])}`,
      );
  }
  const lifts = entries.flatMap(
    ([id, lift]) =>
      convertLift(
        id,
        lift,
        { levels, referenceName, maxFloors },
        report.at('lifts', id).about(`lift ${quote(id)}`),
      ) ?? [],
  );
  if (lifts.length === 0 && report.isClean) {
    const fault = entries.length > 0 ? 'no lifts that serve a level' : 'no lifts';
    report
      .at('lifts')
      .fail(`This Open-RMF map has ${fault}. Add one in the traffic editor, or use another map.`);
  }
  return {
    name: map.name ?? 'Building',
    profiles: new Map([['default', OPEN_RMF_PROFILE]]),
    lifts,
    compartments: [],
  };
}
