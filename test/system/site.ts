import { resolveBuilding } from '../../machines/building/resolveBuilding';

export const FLOORS = 4;
export const BUCKETS = [0, 1, 2];
export const SCOPES = ['red', 'blue'];
/** Far enough apart that a walk from one to the next crosses both streaming edges. */
export const PLACES_X = [0, 240, 520];

const floors = { count: FLOORS };

export const buildingWith = (lifts) =>
  resolveBuilding({
    profiles: {
      default: { doorOpenMs: 400, doorDwellMs: 700, doorCloseMs: 400 },
      instant: { doorOpenMs: 0, doorDwellMs: 0, doorCloseMs: 0 },
    },
    lifts: [
      { id: 'A', floors },
      { id: '__proto__', floors, bucket: 1, profile: 'instant', shaft: { base: [240, 0, 0] } },
      ...lifts,
    ],
    compartments: [
      { id: 'under A', lift: 'A', boxSpeed: 3, doorSpeed: 200 },
      { id: 'van', position: [5, 0, 0] },
    ],
  }).building;

/** Each engine entity can be adopted in every bucket. */
export const adoption = (place, bucket) => ({
  engineEntity: `0xFFFFFFFFFFFFFFF${place}`,
  position: [PLACES_X[place], 6, 0],
  floorCount: FLOORS,
  bucket,
});

export const placeOf = ({ shaft, position }) => shaft?.base ?? position;

export const keyOf = ({ kind, info }) => `${kind} ${info.id}`;
