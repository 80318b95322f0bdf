import type { Report } from './reader/report';
import { quote } from './reader/wording';
import { heightOf, SIDES, type Floor, type Shaft } from '../lift/shaft';
import { DEFAULT_SPACING } from './building';
import { tidy } from '../math';
import type { FloorEntry, LiftEntry } from './schema';

const MIN_STOP_GAP = 0.01;

/** A floor, and where to report its faults. */
interface Placed {
  readonly floor: Floor;
  readonly report: Report;
}

const called = ({ floor, name }: Floor): string =>
  name === String(floor) ? name : `${floor} (${quote(name)})`;

function place(entry: FloorEntry, shaft: Shaft, report: Report): Placed[] {
  const { floor, name = String(floor), height, position, align = 0, sides = [] } = entry;
  if (!report.isClean) return [];
  const level = position ? heightOf(shaft, position) : height;
  if (level === undefined) {
    report.fail(`floor ${floor} has no height. Give it a height along the shaft, or a position.`);
    return [];
  }
  if (position && height !== undefined) {
    report.fail(`floor ${floor} has both a height and a position. Keep one of them.`);
    return [];
  }
  const doors = sides.length > 0 ? SIDES.filter((side) => sides.includes(side)) : (['front'] as const);
  return [{ floor: { floor, name, height: tidy(level + align), align, sides: doors }, report }];
}

function layOut(floors: LiftEntry['floors'], shaft: Shaft, report: Report): Placed[] {
  if (Array.isArray(floors)) return floors.flatMap((entry, index) => place(entry, shaft, report.at(index)));
  const { count, spacing = DEFAULT_SPACING, first = 0 } = floors;
  const entries = Array.from({ length: count }, (_, index) => ({
    floor: first + index,
    height: index * spacing,
  }));
  return entries.flatMap((entry) => place(entry, shaft, report));
}

function checkNumbers(placed: readonly Placed[]): void {
  const seen = new Map<number, Floor>();
  for (const { floor, report } of placed) {
    const twin = seen.get(floor.floor);
    if (twin) {
      report.fail(
        `floor ${floor.floor} is listed twice, at ${twin.height} m and ${floor.height} m. Give each its own number.`,
      );
    }
    seen.set(floor.floor, floor);
  }
}

function checkGaps(rising: readonly Placed[]): void {
  rising.forEach(({ floor, report }, index) => {
    const below = rising[index - 1]?.floor;
    if (!below || tidy(floor.height - below.height) >= MIN_STOP_GAP) return;
    const fault =
      below.height === floor.height
        ? `both stop at ${floor.height} m`
        : `stop under 1 cm apart, at ${below.height} m and ${floor.height} m`;
    report.fail(`floors ${called(below)} and ${called(floor)} ${fault}. Give each its own height.`);
  });
}

function checkWithin(rising: readonly Placed[], { length }: Shaft): void {
  for (const { floor, report } of rising) {
    if (floor.height >= 0 && floor.height <= length) continue;
    const fault =
      floor.height < 0
        ? "below the shaft's base. Heights count from shaft.base: lower that, so that every stop is at 0 or more"
        : `past the shaft's end at ${length} m. Move the floor, or raise shaft.length`;
    // Evenly spaced floors share one place, where one problem says enough.
    if (report.isClean) report.fail(`floor ${called(floor)} stops at ${floor.height} m, ${fault}.`);
  }
}

/** A lift's floors by rising stop height, or undefined if any is at fault. */
export function resolveFloors(
  floors: LiftEntry['floors'],
  shaft: Shaft,
  maxFloors: number,
  report: Report,
): Floor[] | undefined {
  const count = Array.isArray(floors) ? floors.length : floors.count;
  if (count === 0) {
    report.fail('floors is empty. List the floors, or give {count, spacing}.');
    return undefined;
  }
  if (count > maxFloors) {
    report.fail(
      `${count} floors are over the limit of ${maxFloors}. Use fewer, or raise maxFloors with --limit or the limits option.`,
    );
    return undefined;
  }
  const placed = layOut(floors, shaft, report);
  const rising = placed.toSorted((a, b) => a.floor.height - b.floor.height);
  checkNumbers(placed);
  checkGaps(rising);
  checkWithin(rising, shaft);
  return report.isClean ? rising.map(({ floor }) => floor) : undefined;
}
