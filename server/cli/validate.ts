import type { Command } from 'commander';
import type { Building, CompartmentDefinition, LiftDefinition } from '../../machines/building/building';
import { counted, printable, quote } from '../../machines/building/reader/wording';
import { limitOption, limitsOf, type LimitFlag } from './flags';
import { tableLines } from './table';

const HELP = `
Examples:
  hoistway validate tower.yaml
  hoistway validate hotel.building.yaml --json

The smallest building:
  lifts:
    - id: A
      floors: {count: 10, spacing: 3.5}

Problems go to standard error as FILE:LINE:COLUMN, with exit status 2.
Warnings go there too, and leave the status at 0.`;

const FLOOR_COLUMNS = [
  { title: 'Floor', alignRight: true },
  { title: 'Name' },
  { title: 'Height (m)', alignRight: true },
  { title: 'Doors' },
];

function describeLift({ id, bank, profile, shaft, initialFloor, floors }: LiftDefinition): string[] {
  const rows = floors
    .toReversed()
    .map(({ floor, name, height, sides }) => [String(floor), name, height.toFixed(2), sides.join(', ')]);
  const base = shaft.base.map((metres) => Number(metres.toFixed(2))).join(', ');
  return [
    '',
    `Lift ${quote(id)}: ${bank === null ? '' : `bank ${quote(bank)}, `}base [${base}], profile ${quote(profile)}, starts at floor ${initialFloor}`,
    ...tableLines(FLOOR_COLUMNS, rows).map((line) => `  ${line}`),
  ];
}

const describeCompartment = ({ id, lift, position }: CompartmentDefinition): string =>
  `Compartment ${quote(id)}: on ${lift === null ? `a vehicle at [${position.join(', ')}]` : `lift ${quote(lift)}`}`;

function describeBuilding({ name, lifts, compartments }: Building): string {
  return [
    `${printable(name)} is valid: ${counted(lifts.length, 'lift')}, ${counted(compartments.length, 'compartment')}.`,
    ...lifts.flatMap(describeLift),
    ...(compartments.length > 0 ? ['', ...compartments.map(describeCompartment)] : []),
  ].join('\n');
}

export function registerValidate(program: Command): void {
  program
    .command('validate')
    .description('Check a building, and list its lifts and floors')
    .argument('<building>', 'a YAML or JSON building file, or an Open-RMF map')
    .option('--json', 'print the building as JSON, with every default filled in')
    .addOption(limitOption())
    .addHelpText('after', HELP)
    .action(async (path: string, { json, limit }: LimitFlag & { json?: boolean }) => {
      const { loadBuilding } = await import('../store/inputFiles');
      const { building, warnings } = await loadBuilding(path, await limitsOf({ limit }));
      for (const warning of warnings) console.error(warning);
      console.log(
        json
          ? JSON.stringify({ ...building, profiles: Object.fromEntries(building.profiles) })
          : describeBuilding(building),
      );
    });
}
