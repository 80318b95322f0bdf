import { bankFault } from '../../../../machines/bank/agreement';
import type { CompartmentDefinition, LiftDefinition } from '../../../../machines/building/building';
import { fullBox, fullEntry, fullLift } from '../../../../machines/building/changes/entries';
import { differencesOf, merge } from '../../../../machines/building/changes/merge';
import { placeOf, subjectOf, valueText } from '../../../../machines/building/changes/wording';
import { entityKey } from '../../../../machines/building/engineEntity';
import type { Report } from '../../../../machines/building/reader/report';
import { resolveCompartment } from '../../../../machines/building/resolveCompartment';
import { resolveLift } from '../../../../machines/building/resolveLift';
import { resolveProfile } from '../../../../machines/building/resolveProfile';
import { DEFAULT_PROFILE, type Profile } from '../../../../machines/lift/profile';
import type { Change, Clash, Difference, Entry, Outcome } from '../../../../machines/protocol/changes';
import { refuse, type Refusal, type Result } from '../../../../machines/protocol/result';
import { notOwner } from '../admission';
import type { WorldParts } from '../adoption';
import { checkValue } from '../checkValue';
import { carriedOver, checkSamePlace, type Reshaping } from '../defineLift';
import { mayUse, OPERATOR_OWNER } from '../entity';
import { liftInfo } from '../lift';

const MAX_LISTED = 1000;
const CLASHES_IN_A_MESSAGE = 3;

export interface Editable extends WorldParts {
  readonly name: string;
}

/** What a set comes to in the world as it is. Null removes. Nothing in it can be refused any more. */
export interface Plan {
  readonly name: string;
  readonly profiles: ReadonlyMap<string, Profile | null>;
  readonly lifts: ReadonlyMap<string, LiftDefinition | null>;
  readonly boxes: ReadonlyMap<string, CompartmentDefinition | null>;
  readonly reshapings: readonly Reshaping[];
  readonly outcome: Outcome;
}

class Refused extends Error {
  constructor(readonly refusal: Refusal & { readonly clashes?: Clash[] }) {
    super(refusal.message);
  }
}

function insist(refusal: Refusal | null | undefined | false): void {
  if (refusal) throw new Refused(refusal);
}

type Subject = Pick<Change, 'kind' | 'id'>;

const fault = (subject: Subject, message: string, reason: Refusal['reason'] = 'invalid'): Refusal =>
  refuse(reason, `${subjectOf(subject)}: ${message}`);

function checked<Value>(subject: Subject, entry: Entry, check: (report: Report) => Value | undefined): Value {
  const result = checkValue(entry, (_, report) => check(report));
  if (!result.ok) throw new Refused(fault(subject, result.message));
  return result.value;
}

function presentEntry({ name, profiles, entities }: Editable, { kind, id }: Subject): Entry | null {
  if (kind === 'building') return { name };
  if (kind === 'profile') return (profiles.get(id) as Entry | undefined) ?? null;
  const entity = (kind === 'lift' ? entities.lifts : entities.compartments).get(id);
  if (!entity) return null;
  return entity.kind === 'lift' ? fullLift(entity.info) : fullBox(entity.info);
}

/** Each change with what others have changed since merged in, but for those that then change nothing. */
function mergeAll(world: Editable, changes: readonly Change[]): Change[] {
  const clashes: Clash[] = [];
  const seen = new Set<string>();
  const merged = changes.flatMap((change) => {
    const { kind, id, before, after } = change;
    insist(seen.has(`${kind} ${id}`) && fault(change, 'the set has it twice.'));
    seen.add(`${kind} ${id}`);
    insist(
      (kind === 'building') !== (id === '') &&
        fault(change, 'the id "" is the building\'s, and its only one.'),
    );
    const full = (entry: Entry | null): Entry | null => {
      if (!entry) return null;
      const given = kind === 'lift' || kind === 'compartment' ? { id, ...entry } : entry;
      const value = checked(change, given, (report) =>
        fullEntry(kind, given, world.limits.maxFloors, report),
      );
      insist(
        (value.id ?? id) !== id && fault(change, 'its entry has another id. Remove it, and add the other.'),
      );
      return value;
    };
    const theirs = presentEntry(world, change);
    const next = merge(before === undefined ? theirs : full(before), full(after), theirs, (clash) => {
      clashes.push({ kind, id, ...clash });
      return clash.theirs;
    });
    return next === theirs ? [] : [{ kind, id, before: theirs, after: next }];
  });
  if (clashes.length === 0) return merged;
  const named = clashes
    .slice(0, CLASHES_IN_A_MESSAGE)
    .map((one) => `${placeOf(one)} is now ${valueText(one.theirs)}, and you have ${valueText(one.mine)}.`);
  const message = `Someone else has changed the same things, so nothing was applied. ${named.join(' ')}`;
  throw new Refused({ ...refuse('conflict', message), clashes: clashes.slice(0, MAX_LISTED) });
}

function resolveAll<Value>(
  changes: readonly Change[],
  kind: Change['kind'],
  resolve: (value: unknown, report: Report) => Value | undefined,
): Map<string, Value | null> {
  const resolved = (change: Change, entry: Entry): Value => {
    // A merged entry may hold keys with no value, which a file cannot.
    const value = JSON.parse(JSON.stringify(entry)) as Entry;
    return checked(change, value, (report) => resolve(value, report));
  };
  return new Map(
    changes.filter((one) => one.kind === kind).map((one) => [one.id, one.after && resolved(one, one.after)]),
  );
}

function withChanges<Value>(
  present: Iterable<readonly [string, Value]>,
  changed: ReadonlyMap<string, Value | null>,
): Map<string, Value> {
  const all = new Map(present);
  for (const [id, value] of changed) {
    if (value === null) all.delete(id);
    else all.set(id, value);
  }
  return all;
}

function checkLifts(world: Editable, changed: Plan['lifts'], all: ReadonlyMap<string, LiftDefinition>): void {
  const cars = [...all.values()].filter(({ bank }) => bank !== null);
  const byEntity = new Map<string, string>();
  for (const { id, engineEntity, bucket } of all.values()) {
    if (engineEntity === null) continue;
    const twin = byEntity.get(entityKey(engineEntity, bucket));
    insist(
      twin !== undefined && fault({ kind: 'lift', id }, `its entity is already lift "${twin}".`, 'conflict'),
    );
    byEntity.set(entityKey(engineEntity, bucket), id);
  }
  for (const [id, lift] of changed) {
    if (!lift) continue;
    const running = world.entities.lifts.get(id);
    insist(world.scripts.check(lift.initialScript) ?? (running && checkSamePlace(running, lift)));
    const mismatch = bankFault(lift, cars);
    insist(mismatch !== null && fault({ kind: 'lift', id }, mismatch));
  }
}

/** A scope may change its own and the building's, and remove only its own. */
function checkOwners({ entities, restorer }: Editable, owner: string, changes: readonly Change[]): void {
  if (owner === OPERATOR_OWNER) return;
  for (const { kind, id, before, after } of changes) {
    if (kind !== 'lift' && kind !== 'compartment') continue;
    const [running, dormant] =
      kind === 'lift'
        ? [entities.lifts, restorer.dormantLifts]
        : [entities.compartments, restorer.dormantBoxes];
    const info = (running.get(id) ?? dormant.get(id))?.info;
    const stays =
      after && after.lift === before?.lift && (kind === 'lift' || after.bucket === before?.bucket);
    insist(info && !(stays ? mayUse(owner, info) : info.owner === owner) && notOwner(info));
    const carrier = typeof after?.lift === 'string' ? entities.lifts.get(after.lift)?.info : undefined;
    insist(carrier && !mayUse(owner, carrier) && notOwner(carrier));
  }
}

function checkRoom(
  limit: 'maxLifts' | 'maxCompartments' | 'maxProfiles',
  world: Editable,
  from: number,
  to: number,
): void {
  const most = world.limits[limit];
  insist(
    to > from &&
      to > most &&
      refuse('limit_reached', `That makes ${to}, and the limit is ${most} (${limit}).`),
  );
}

function describe(world: Editable, plan: Omit<Plan, 'outcome' | 'reshapings'>): Difference[] {
  const of = (kind: Change['kind'], id: string, next: object | null): Difference[] =>
    differencesOf(presentEntry(world, { kind, id }), next).map((one) => ({ kind, id, ...one }));
  return [
    ...of('building', '', { name: plan.name }),
    ...[...plan.profiles].flatMap(([id, profile]) => of('profile', id, profile)),
    ...[...plan.lifts].flatMap(([id, lift]) => of('lift', id, lift && fullLift(lift))),
    ...[...plan.boxes].flatMap(([id, box]) => of('compartment', id, box && fullBox(box))),
  ];
}

function draw(world: Editable, owner: string, given: readonly Change[]): Plan {
  const { entities } = world;
  const changes = mergeAll(world, given);
  checkOwners(world, owner, changes);
  const own = changes.find(({ kind }) => kind === 'building');
  insist(own?.after === null && fault(own, 'it cannot be removed.'));
  const name = (own?.after?.name as string | undefined) ?? world.name;

  const profiles = resolveAll(changes, 'profile', resolveProfile);
  const allProfiles = withChanges(world.profiles, profiles);
  insist(!allProfiles.has('default') && fault({ kind: 'profile', id: 'default' }, 'it cannot be removed.'));
  const setting = { profileNames: [...allProfiles.keys()], maxFloors: world.limits.maxFloors };
  const lifts = resolveAll(changes, 'lift', (value, report) => resolveLift(value, setting, report));
  const allLifts = withChanges<LiftDefinition>(
    [...entities.lifts].map(([id, { info }]) => [id, info] as const),
    lifts,
  );
  checkRoom('maxProfiles', world, world.profiles.size, allProfiles.size);
  checkRoom('maxLifts', world, entities.lifts.size, allLifts.size);
  checkLifts(world, lifts, allLifts);

  const boxes = resolveAll(changes, 'compartment', (value, report) =>
    resolveCompartment(value, allLifts, report),
  );
  for (const [id, { info }] of entities.compartments)
    if (info.lift !== null && !allLifts.has(info.lift) && !boxes.has(id)) boxes.set(id, null);
  const boxCount = withChanges<object>(entities.compartments, boxes).size;
  checkRoom('maxCompartments', world, entities.compartments.size, boxCount);

  const differences = describe(world, { name, profiles, lifts, boxes });
  const reaches = new Set(differences.flatMap(({ kind, id }) => (kind === 'lift' ? [id] : [])));
  for (const [id, box] of boxes)
    for (const carrier of [box?.lift, entities.compartments.get(id)?.info.lift])
      if (carrier) reaches.add(carrier);
  for (const { id, profile } of allLifts.values()) {
    insist(
      profiles.get(profile) === null &&
        fault({ kind: 'profile', id: profile }, `lift "${id}" still uses it.`),
    );
    if (profiles.has(profile)) reaches.add(id);
  }

  const [reshapings, waitsFor]: [Reshaping[], string[]] = [[], []];
  for (const [id, definition] of lifts) {
    const lift = entities.lifts.get(id);
    if (!lift || !definition) continue;
    const info = liftInfo(
      definition,
      lift.info.owner,
      allProfiles.get(definition.profile) ?? DEFAULT_PROFILE,
    );
    const record = carriedOver(lift, info);
    if (record) reshapings.push({ lift, info, record });
    else waitsFor.push(id);
  }
  const outcome = {
    differences: differences.slice(0, MAX_LISTED),
    unlisted: Math.max(0, differences.length - MAX_LISTED),
    reaches: [...reaches].sort(),
    waitsFor,
  };
  return { name, profiles, lifts, boxes, reshapings, outcome };
}

/** Checks a set against the building that it would make. It changes nothing. */
export function planChanges(
  world: Editable,
  owner: string,
  changes: readonly Change[],
): Result<{ plan: Plan }> {
  try {
    return { ok: true, plan: draw(world, owner, changes) };
  } catch (error) {
    if (error instanceof Refused) return error.refusal;
    throw error;
  }
}
