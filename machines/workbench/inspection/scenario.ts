import { toBuildingFile } from '../../building/toBuildingFile';
import { writeYaml } from '../../building/reader/writeYaml';
import { quote } from '../../building/reader/wording';
import type { CabinEvent, HallCall } from '../../lift/cabinContext';
import { commandsSending } from '../../protocol/command';
import type { CompartmentInfo } from '../../protocol/compartment';
import type { LiftInfo } from '../../protocol/lift';
import { fieldsOf } from '../describe';
import type { EntityInfo, EntityRecord, InspectedStep, JsonEvent } from './feed';
import { isGapBetween, type Entry, type Tape } from './history';
import { chartCommands, chartsAt, scriptCaveats, scriptEndings, type Supervised } from './scenarioCharts';
import { ScenarioEdits } from './scenarioEdits';

/** A feed finds its actors, or finds a restarted one again, within this time. */
const SAME_MOMENT_MS = 250;

export interface Stretch {
  readonly from: number;
  readonly to: number;
}

export interface ExportedScenario {
  readonly yaml: string;
  readonly stepCount: number;
  /** Why it may not play as it was recorded. */
  readonly caveats: readonly string[];
}

/** A lift or box of the stretch. */
interface Cast extends Supervised {
  /** As it was described at `first`. */
  readonly entity: EntityInfo;
  /** `first` and `later`, with the stops and gaps between them. */
  readonly track: readonly Entry[];
  /** It was made during the stretch, so a step adds it. */
  readonly isAdded: boolean;
}

/** Notes the calls in `seen`, and gives a press for each new one. The rest have only changed cars. */
function newHallCalls({ bank, bucket }: LiftInfo, calls: unknown, seen: Set<string>): object[] {
  return (Array.isArray(calls) ? (calls as HallCall[]) : []).flatMap(({ floor, direction, since }) => {
    const key = JSON.stringify([bank, bucket, floor, direction, since]);
    if (seen.has(key)) return [];
    seen.add(key);
    return [{ do: 'hall', bank, floor, direction, bucket }];
  });
}

/** The commands that make the server send a cabin this event. Deadlines, holds, parking and charts' commands come by themselves. */
function liftCommands(
  info: LiftInfo,
  { event, record, emitted }: InspectedStep,
  seenCalls: Set<string>,
): object[] {
  if (!event || event.byChart) return [];
  // A scenario's player is not the holder, so a press that a reserved lift took is given as an operator's.
  const isHolders = !!fieldsOf(record).holder && !emitted.some(({ type }) => type === 'refused');
  const as = event.byPlayer && !isHolders ? 'player' : undefined;
  return [
    ...newHallCalls(info, event.hallCalls, seenCalls),
    ...commandsSending(event as unknown as CabinEvent, info.id).map((command) => ({ ...command, as })),
  ];
}

function boxCommands({ id: compartment, lift, parkedSpeed }: CompartmentInfo, event: JsonEvent): object[] {
  if (event.type !== 'TOGGLE' || event.byChart) return [];
  const speed =
    lift === null ? [{ do: 'speed', compartment, value: event.parked ? 0 : parkedSpeed + 1 }] : [];
  return [...speed, { do: 'toggle', compartment }];
}

/** The same record, on a clock that starts at `origin`. */
function rebased(record: EntityRecord, origin: number): object {
  const shift = (time: number | null): number | null => (time === null ? null : time - origin);
  const timing = { since: shift(record.since), dueAt: shift(record.dueAt) };
  if (!('leg' in record)) return { ...record, ...timing };
  const leg = record.leg && {
    ...record.leg,
    startedAt: shift(record.leg.startedAt),
    pausedAt: shift(record.leg.pausedAt),
  };
  const hallCalls = record.hallCalls?.map((call) => ({ ...call, since: shift(call.since) }));
  const obstructedAt = shift(record.obstructedAt ?? null) ?? undefined;
  return { ...record, ...timing, openedAt: shift(record.openedAt), leg, hallCalls, obstructedAt };
}

/** Whether a lift or box is just as a command would make it. One that is not was there before, unwatched. */
function isUntouched({ kind, info }: EntityInfo, record: EntityRecord): boolean {
  if (kind !== 'lift' || !('leg' in record)) return record.state === 'closed';
  const { state, floor, powered, locked, interactionAllowed } = record;
  return state === 'idle' && floor === info.initialFloor && powered && !locked && interactionAllowed;
}

function castOf(entries: readonly Entry[], { from, to }: Stretch): Cast[] {
  const actors = [...new Map(entries.map(({ actor }) => [actor.id, actor])).values()];
  const stepsOf = (ids: readonly string[]): InspectedStep[] =>
    entries.flatMap(({ step }) => (ids.includes(step.actor) && step.status !== 'unrecorded' ? step : []));
  return actors.flatMap(({ id }): Cast[] => {
    const own = entries.filter(({ actor }) => actor.entity && actor.id === id);
    const current = own.findLastIndex(({ step }) => step.at <= from);
    const track = own.slice(own[current]?.step.status === 'stopped' ? current + 1 : Math.max(0, current));
    const [entity, first] = [track[0]?.actor.entity, track[0]?.step];
    if (!entity || !first?.record || first.at > to + SAME_MOMENT_MS) return [];
    const later = track.slice(1).flatMap(({ step }) => (step.status === 'active' ? step : []));
    const charts = actors.filter(({ parent }) => parent === id).map((chart) => chart.id);
    const children = actors.filter((one) => charts.some((chart) => one.id.startsWith(`${chart}/`)));
    const tasks = children.filter(({ chart }) => !chart).map((task) => task.id);
    const isAdded = first.at > from && first.record.since > from && isUntouched(entity, first.record);
    return [{ entity, first, later, track, isAdded, above: stepsOf(charts), outside: stepsOf(tasks) }];
  });
}

/** The times of the stretch in which a lift or box may have done something that was not recorded. */
function gapsOf({ first, track, isAdded }: Cast, { from, to }: Stretch): Stretch[] {
  const isLate = !isAdded && first.at > from + SAME_MOMENT_MS && (first.record?.since ?? from) > from;
  const gaps = track.flatMap((entry, index) => {
    const next = track[index + 1];
    const isUnchanged =
      next?.step.status === 'active' && next.step.record?.revision === entry.step.record?.revision;
    return isGapBetween(entry, next) && !isUnchanged ? { from: entry.step.at, to: next?.step.at ?? to } : [];
  });
  return [...(isLate ? [{ from, to: first.at }] : []), ...gaps]
    .map((gap) => ({ from: Math.max(gap.from, from), to: Math.min(gap.to, to) }))
    .filter((gap) => gap.from < gap.to);
}

/** The first step at which a lift was held by something other than a recorded box. */
function unexplainedHold(
  { entity, first, later }: Cast,
  cast: readonly Cast[],
  to: number,
): InspectedStep | undefined {
  const boxes = cast.filter(
    (box) => box.entity.kind === 'compartment' && box.entity.info.lift === entity.info.id,
  );
  const isBoxOut = (at: number): boolean =>
    boxes.some(
      (box) => (box.later.findLast((step) => step.at <= at) ?? box.first).record?.state !== 'closed',
    );
  const holds = later.filter(({ event, at }) => event?.type === 'HOLD' && at <= to);
  return [...(fieldsOf(first.record).held ? [first] : []), ...holds].find(({ at }) => !isBoxOut(at));
}

function caveatsOf(one: Cast, cast: readonly Cast[], stretch: Stretch): string[] {
  const seconds = (at: number): string => `${(Math.max(0, at - stretch.from) / 1000).toFixed(1)} s`;
  const gaps = gapsOf(one, stretch).map(
    ({ from, to }) =>
      `it was not recorded from ${seconds(from)} to ${seconds(to)}, so any command given then is missing. Mark a stretch without that gap.`,
  );
  const hold = unexplainedHold(one, cast, stretch.to);
  const holds = hold
    ? [
        `it was held at ${seconds(hold.at)} for an edit that had to wait, or for an unwatched box, and the scenario does not hold it.`,
      ]
    : [];
  const name = `${one.entity.kind === 'lift' ? 'Lift' : 'Box'} ${quote(one.entity.info.id)}`;
  return [...gaps, ...holds, ...scriptCaveats(one, stretch.from, stretch.to)].map(
    (caveat) => `${name}: ${caveat}`,
  );
}

/** An edit stops a chart and starts it again at once. Any other stop is a removal. */
const removalsOf = ({ track }: Cast): InspectedStep[] =>
  track.flatMap(({ step }, index) =>
    step.status === 'stopped' && (track[index + 1]?.step.at ?? Infinity) > step.at + SAME_MOMENT_MS
      ? step
      : [],
  );

function startOf(cast: readonly Cast[], kind: EntityInfo['kind'], origin: number): object {
  return Object.fromEntries(
    cast.flatMap((one) => {
      const { entity, first } = one;
      if (entity.kind !== kind || !first.record) return [];
      const charts = entity.kind === 'lift' && chartsAt(one, entity.info, origin);
      return [[entity.info.id, { ...rebased(first.record, origin), ...charts }]];
    }),
  );
}

/** A scenario that plays the recorded lifts and boxes of a stretch again. */
export function toScenario(tape: Tape, stretch: Stretch): ExportedScenario {
  const { from, to } = stretch;
  const entries = [...tape.earlier, ...tape.entries];
  const cast = castOf(entries, stretch);
  const liftIds = new Set(cast.flatMap(({ entity }) => (entity.kind === 'lift' ? entity.info.id : [])));
  // A box whose lift was not watched plays as a vehicle's.
  const played = (entity: EntityInfo): EntityInfo =>
    entity.kind === 'compartment' && !liftIds.has(entity.info.lift ?? '')
      ? { ...entity, info: { ...entity.info, lift: null } }
      : entity;
  const opening = cast.filter(({ isAdded }) => !isAdded);
  const edits = new ScenarioEdits(opening.map(({ entity }) => played(entity)));
  const building = toBuildingFile({
    name: 'Recorded stretch',
    profiles: edits.profiles,
    lifts: [...edits.lifts.values()],
    compartments: [...edits.boxes.values()],
  });
  const owners = new Map(
    cast.flatMap(({ entity, track, isAdded, above }) =>
      [...track.slice(isAdded ? 0 : 1).map(({ step }) => step), ...above.filter(({ at }) => at > from)].map(
        (step) => [step, entity] as const,
      ),
    ),
  );
  const [endings, removals] = [new Set(cast.flatMap(scriptEndings)), new Set(cast.flatMap(removalsOf))];
  const seenCalls = new Set<string>();
  for (const { entity, first } of cast) {
    if (entity.kind === 'lift') newHallCalls(entity.info, fieldsOf(first.record).hallCalls, seenCalls);
  }

  function commandsFor({ actor, step }: Entry): object[] {
    const owner = owners.get(step);
    if (!owner || step.at > to) return [];
    const entity = played(actor.entity ?? owner);
    if (removals.has(step)) return edits.remove(entity);
    if (!step.event)
      return actor.entity && step.status === 'active' ? edits.describe(entity, step.record) : [];
    if (entity.kind === 'compartment') return boxCommands(entity.info, step.event);
    if (step.stored) return chartCommands(step, entity.info.id);
    if (endings.has(step)) return [{ do: 'script', lift: entity.info.id, name: null }];
    return liftCommands(entity.info, step, seenCalls);
  }

  const steps = entries.flatMap((entry) =>
    commandsFor(entry).map((command) => ({ at: entry.step.at - from, ...command })),
  );
  const caveats = [...cast.flatMap((one) => caveatsOf(one, cast, stretch)), ...edits.caveats];
  const start = {
    lifts: startOf(opening, 'lift', from),
    compartments: startOf(opening, 'compartment', from),
  };
  const comments = caveats.map((caveat) => `# ${caveat}\n`).join('');
  return {
    yaml: comments + writeYaml({ until: to - from, steps, building, start }),
    stepCount: steps.length,
    caveats,
  };
}
