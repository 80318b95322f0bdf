import * as z from 'zod/mini';
import { bankFault } from '../bank/agreement';
import { DEFAULT_PROFILE, type Profile } from '../lift/profile';
import type { Building, BuildingLimits, LiftDefinition } from './building';
import { entityKey } from './engineEntity';
import type { Report } from './reader/report';
import { coerce, isRecord } from './reader/scalars';
import { readShape } from './reader/shape';
import { nearestName, quote } from './reader/wording';
import { resolveCompartment } from './resolveCompartment';
import { resolveLift } from './resolveLift';
import { resolveProfile } from './resolveProfile';
import { buildingSchema, FORMAT_VERSION, label } from './schema';

/** A file with no lifts and more unknown keys than this is taken for another kind of file. */
const MAX_STRAY_KEYS = 3;

/** Of profiles, and of compartments. Each takes a few bytes to write, and hundreds to hold. */
const MAX_ENTRIES = 100_000;

/** Entries are checked one at a time, so that a fault in one hides nothing in another. */
const outlineSchema = z.extend(buildingSchema, {
  lifts: z.array(z.unknown()).check(z.describe('A list of lifts, each with an id and floors.')),
  profiles: z.optional(z.record(z.string(), z.unknown())),
  compartments: z.optional(z.array(z.unknown())),
});

function resolveById<T>(
  noun: string,
  entries: readonly unknown[],
  report: Report,
  resolve: (entry: unknown, report: Report) => T | undefined,
): Map<string, T | undefined> {
  const resolved = new Map<string, T | undefined>();
  entries.forEach((entry, index) => {
    const id = label.safeParse(isRecord(entry) && coerce(label, entry.id)).data;
    const here = report
      .at(index)
      .about(id === undefined ? `${noun} number ${index + 1}` : `${noun} ${quote(id)}`);
    const definition = resolve(entry, here);
    if (id === undefined) return;
    if (resolved.has(id)) here.at('id').fail(`an earlier ${noun} has this id. Give each its own.`);
    else resolved.set(id, definition);
  });
  return resolved;
}

const sound = <T>(resolved: ReadonlyMap<string, T | undefined>): T[] =>
  [...resolved.values()].filter((definition) => definition !== undefined);

/** A newer file may have keys that we do not know, so its version is the only problem worth naming. */
function isNewer(value: unknown, report: Report): boolean {
  const version = isRecord(value) && coerce(z.number(), value.version);
  if (typeof version !== 'number' || version <= FORMAT_VERSION) return false;
  report
    .at('version')
    .fail(
      `This building is in format version ${version}, and this Hoistway reads version ${FORMAT_VERSION}. Upgrade Hoistway.`,
    );
  return true;
}

/** For the wrong file altogether, one line says more than a fault for each of its keys. */
function isOtherFile(value: unknown, report: Report): boolean {
  if (!isRecord(value) || !report.isInFile) return false;
  const keys = Object.keys(value).filter((key) => !key.startsWith('x-'));
  if (keys.some((key) => nearestName(key, ['lifts']))) return false;
  const foreign = keys.filter((key) => !(key in buildingSchema.shape));
  if ('building' in value && 'steps' in value)
    report.fail('This is a scenario, not a building. Play it with `hoistway simulate`.');
  else if (foreign.length > MAX_STRAY_KEYS)
    report.fail(
      'This is not a building: it has neither "lifts" nor the "levels" of an Open-RMF map. Check the path.',
    );
  else return false;
  return true;
}

export function checkLiftCount(count: number, maxLifts: number, report: Report): boolean {
  if (count > maxLifts)
    report.fail(
      `${count} lifts are over the limit of ${maxLifts}. Use fewer, or raise maxLifts with --limit or the limits option.`,
    );
  return count <= maxLifts;
}

function isFlooded(value: unknown, report: Report): boolean {
  if (!isRecord(value) || !report.isInFile) return false;
  return ['profiles', 'compartments'].some((key) => {
    const entries = value[key];
    const { length } = isRecord(entries) ? Object.keys(entries) : Array.isArray(entries) ? entries : [];
    if (length > MAX_ENTRIES)
      report.at(key).fail(`${length} ${key} are over the limit of ${MAX_ENTRIES} in a file. Use fewer.`);
    return length > MAX_ENTRIES;
  });
}

function joinBank(lift: LiftDefinition, banks: Map<string, LiftDefinition[]>, report: Report): void {
  const key = `${lift.bucket} ${lift.bank}`;
  const cars = banks.get(key) ?? [];
  banks.set(key, cars);
  const fault = bankFault(lift, cars);
  if (fault) report.at('bank').fail(fault);
  else cars.push(lift);
}

/** "Main" beside "main" is most likely a typo, which would quietly split the bank. */
function checkSpelling(bank: string, spellings: Map<string, string>, report: Report): void {
  const key = bank
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s|\.$/g, '');
  const first = spellings.get(key) ?? bank;
  spellings.set(key, first);
  if (first !== bank)
    report.warn(`${quote(bank)} and ${quote(first)} are two banks. Spell them alike to share hall buttons.`);
}

/** Checks a building in Hoistway's own format. */
export function checkBuilding(
  value: unknown,
  { maxFloors, maxLifts }: Required<BuildingLimits>,
  report: Report,
): Building | undefined {
  if (isOtherFile(value, report) || isNewer(value, report) || isFlooded(value, report)) return undefined;
  const outline = readShape(outlineSchema, value, report);
  if (!outline || !checkLiftCount(outline.lifts.length, maxLifts, report.at('lifts'))) return undefined;
  if (outline.lifts.length === 0 && report.isInFile) {
    report.at('lifts').warn('The building has no lifts. Add some, unless the host adopts its own.');
  }

  const profiles = new Map<string, Profile>([['default', DEFAULT_PROFILE]]);
  for (const [name, entry] of Object.entries(outline.profiles ?? {})) {
    const here = report.at('profiles', name).about(`profile ${quote(name)}`);
    profiles.set(name, resolveProfile(entry, here) ?? DEFAULT_PROFILE);
  }
  const setting = { profileNames: [...profiles.keys()], maxFloors };
  const entities = new Set<string>();
  const banks = new Map<string, LiftDefinition[]>();
  const spellings = new Map<string, string>();
  const lifts = resolveById('lift', outline.lifts, report.at('lifts'), (entry, here) => {
    const lift = resolveLift(entry, setting, here);
    const key = lift?.engineEntity && entityKey(lift.engineEntity, lift.bucket);
    if (key && entities.has(key))
      here
        .at('engineEntity')
        .fail('an earlier lift in this bucket has this engineEntity. Give each its own.');
    if (key) entities.add(key);
    if (lift?.bank) {
      checkSpelling(lift.bank, spellings, here.at('bank'));
      joinBank(lift, banks, here);
    }
    return lift;
  });
  const compartments = resolveById(
    'compartment',
    outline.compartments ?? [],
    report.at('compartments'),
    (entry, here) => resolveCompartment(entry, lifts, here),
  );
  return {
    name: outline.name ?? 'Building',
    profiles,
    lifts: sound(lifts),
    compartments: sound(compartments),
  };
}
