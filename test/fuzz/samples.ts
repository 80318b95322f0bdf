import { DEFAULT_PROFILE } from '../../machines/lift/profile';

const ramp = () => [
  [0, 0.1],
  [0.5, 0.6],
  [1, 1],
];

const PROFILE = { ...DEFAULT_PROFILE, useCurves: true, accelCurve: ramp(), brakeCurve: ramp() };

export const BUILDING = {
  version: 1,
  name: 'Tower',
  profiles: { curved: PROFILE },
  lifts: [
    { id: 'A', bank: 'main', capacity: 13, floors: { count: 4, spacing: 3.5, first: 0 } },
    {
      id: 'B',
      profile: 'curved',
      engineEntity: '0xFF',
      initialFloor: -1,
      shaft: { base: [8, 0, -4], up: [0, 0, 1], length: 30 },
      floors: [
        { floor: -1, name: 'Basement', height: 0, sides: ['front', 'rear'] },
        { floor: 3, position: [10, 2, 10], align: 0.02 },
      ],
    },
  ],
  compartments: [
    { id: 'box', lift: 'B', boxTravel: 1.2, boxSpeed: 0.6 },
    { id: 'van', position: [20, 0, 0] },
  ],
};

export const ADOPTION = {
  engineEntity: '0x0123456789ABCDEF',
  position: [1, 2, 3],
  up: [0, 0, 1],
  floorCount: 4,
  spacing: 3,
  bucket: 0,
  initialFloor: 1,
  profile: 'curved',
  flags: { locked: false },
};

export const STEPS = [
  { do: 'goto', lift: 'A', floor: 3, travelMs: 5000 },
  { do: 'call', lift: 'B', floor: 3 },
  { do: 'pause', lift: 'A' },
  { do: 'resume', lift: 'A' },
  { do: 'power', lift: 'B', value: false },
  { do: 'teleport', lift: 'A', floor: 1 },
  { do: 'speed', compartment: 'van', value: 0 },
  { do: 'toggle', compartment: 'box' },
  { do: 'retune', profile: 'curved', values: { cruiseSpeed: 2, doorOpenMs: 10 } },
];
