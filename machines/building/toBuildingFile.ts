import { DEFAULT_BOX } from '../compartment/pose';
import { DEFAULT_PROFILE, UNSET_PROFILE } from '../lift/profile';
import type { Floor } from '../lift/shaft';
import { tidy } from '../math';
import {
  DEFAULT_CABIN,
  DEFAULT_CAPACITY,
  type Building,
  type CabinShape,
  type CompartmentDefinition,
  type LiftDefinition,
} from './building';
import type { BuildingFile } from './schema';

/** The values that differ from their defaults. */
function unusual<Values extends object>(values: NoInfer<Values>, defaults: Values): Partial<Values> {
  const keys = Object.keys(defaults) as (keyof Values)[];
  const differing = keys.filter((key) => JSON.stringify(values[key]) !== JSON.stringify(defaults[key]));
  return Object.fromEntries(differing.map((key) => [key, values[key]])) as Partial<Values>;
}

const floorEntry = ({ floor, name, height, align, sides }: Floor): object => ({
  floor,
  ...unusual({ name }, { name: String(floor) }),
  height: tidy(height - align),
  ...unusual<Pick<Floor, 'align' | 'sides'>>({ align, sides }, { align: 0, sides: ['front'] }),
});

export function liftEntry(lift: LiftDefinition): object {
  const cabin = unusual<CabinShape>(lift.cabin, { ...DEFAULT_CABIN, open: undefined });
  const { base, up, length } = lift.shaft;
  const usual = {
    bucket: 0,
    engineEntity: null,
    bank: null,
    capacity: DEFAULT_CAPACITY,
    profile: 'default',
    initialFloor: lift.floors[0]?.floor ?? 0,
    recallFloor: undefined,
  };
  return {
    id: lift.id,
    ...unusual<Partial<LiftDefinition>>(lift, usual),
    ...(lift.park && { park: lift.park }),
    ...(lift.initialScript !== undefined && { script: lift.initialScript }),
    // A shaft with no length grows when a floor is added.
    shaft: length === lift.floors.at(-1)?.height ? { base, up } : lift.shaft,
    ...(Object.keys(cabin).length > 0 && { cabin }),
    floors: lift.floors.map(floorEntry),
  };
}

export const compartmentEntry = (box: CompartmentDefinition): object => ({
  id: box.id,
  ...(box.lift === null ? { position: box.position, ...unusual(box, { bucket: 0 }) } : { lift: box.lift }),
  ...unusual(box, DEFAULT_BOX),
});

/** The file that reads back as this building, with defaults left out. */
export const toBuildingFile = ({ name, profiles, lifts, compartments }: Building): BuildingFile =>
  ({
    version: 1,
    name,
    profiles: Object.fromEntries(
      [...profiles].map(([key, profile]) => [
        key,
        unusual(profile, { ...DEFAULT_PROFILE, ...UNSET_PROFILE }),
      ]),
    ),
    lifts: lifts.map(liftEntry),
    compartments: compartments.map(compartmentEntry),
  }) as BuildingFile;
