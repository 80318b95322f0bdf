// The figures of Elevator Saga's challenges (Magnus Wolffelt, MIT, github.com/magwo/elevatorsaga at e0c55bf).

/** Floors, cars, arrivals a second, capacities in turn, people to deliver, and the limits. */
const TABLE = [
  [3, 1, 0.3, [4], 15, { seconds: 60 }],
  [5, 1, 0.4, [4], 20, { seconds: 60 }],
  [5, 1, 0.5, [6], 23, { seconds: 60 }],
  [8, 2, 0.6, [4], 28, { seconds: 60 }],
  [6, 4, 1.7, [4], 100, { seconds: 68 }],
  [4, 2, 0.8, [4], 40, { moves: 60 }],
  [3, 3, 3, [4], 100, { moves: 63 }],
  [6, 2, 0.4, [5], 50, { wait: 21 }],
  [7, 3, 0.6, [4], 50, { wait: 20 }],
  [13, 2, 1.1, [4, 10], 50, { seconds: 70 }],
  [9, 5, 1.1, [4], 60, { wait: 19 }],
  [9, 5, 1.1, [4], 80, { wait: 17 }],
  [9, 5, 1.1, [5], 100, { wait: 15 }],
  [9, 5, 1, [6], 110, { wait: 15 }],
  [8, 6, 0.9, [4], 120, { wait: 14 }],
  [12, 4, 1.4, [5, 10], 70, { seconds: 80 }],
  [21, 5, 1.9, [10], 110, { seconds: 80 }],
  [21, 8, 1.5, [6, 8], 2675, { seconds: 1800, wait: 45 }],
];

export const CHALLENGES = TABLE.map(([floors, cars, perSecond, capacities, deliver, limits], index) => ({
  id: index + 1,
  floors,
  cars,
  perSecond,
  capacities,
  deliver,
  ...limits,
}));
