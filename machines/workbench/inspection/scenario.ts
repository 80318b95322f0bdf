import type { Building } from '../../building/building';
import { toBuildingFile } from '../../building/toBuildingFile';
import { writeYaml } from '../../building/reader/writeYaml';
import type { CabinEvent, HallCall } from '../../lift/cabinContext';
import type { Profile } from '../../lift/profile';
import { commandsSending } from '../../protocol/command';
import type { CompartmentInfo } from '../../protocol/compartment';
import type { LiftInfo } from '../../protocol/lift';
import { commandsOrdering } from '../../service/orders';
import type { ServiceOrder } from '../../service/serviceSetup';
import { fieldsOf } from '../describe';
import type { EntityInfo, EntityRecord, InspectedActor, InspectedStep, JsonEvent } from './feed';
import { asciiJson } from './history';

interface Cast {
  readonly entity: EntityInfo;
  /** The state in which the stretch finds it. */
  readonly first: InspectedStep;
  /** All of its steps after that one, beyond the stretch too. */
  readonly later: readonly InspectedStep[];
  /** The steps of the charts above it. */
  readonly above: readonly InspectedStep[];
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
  if (event.type === 'RETUNE') return [{ do: 'retune', profile: info.profile, values: event.profile }];
  // A scenario's player is not the holder, so a press that a reserved lift took is given as an operator's.
  const isHolders = !!fieldsOf(record).holder && !emitted.some(({ type }) => type === 'refused');
  const as = event.byPlayer && !isHolders ? 'player' : undefined;
  return [
    ...newHallCalls(info, event.hallCalls, seenCalls),
    ...commandsSending(event as unknown as CabinEvent, info.id).map((command) => ({ ...command, as })),
  ];
}

function boxCommands({ id: compartment, lift, parkedSpeed }: CompartmentInfo, event: JsonEvent): object[] {
  if (event.type !== 'TOGGLE') return [];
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

/** The service chart as of `origin`, on a clock that starts then. It is JSON text, which keeps its values' types. */
function serviceAt(above: readonly InspectedStep[], origin: number): string | undefined {
  const last = above.findLast(({ at, stored }) => at <= origin && stored?.serviceChart);
  const chart = last?.status === 'active' && last.stored?.serviceChart;
  if (!chart) return undefined;
  const timers = chart.timers.map((one) => ({
    ...one,
    since: one.since - origin,
    dueAt: one.dueAt - origin,
  }));
  return asciiJson({ ...chart, timers });
}

function castOf(actors: readonly InspectedActor[], steps: readonly InspectedStep[], from: number): Cast[] {
  const liftIds = actors.flatMap(({ entity }) => (entity?.kind === 'lift' ? [entity.info.id] : []));
  return actors.flatMap(({ id, entity }): Cast[] => {
    const own = steps.filter((step) => step.actor === id);
    const [first, ...later] = own.slice(
      Math.max(
        0,
        own.findLastIndex(({ at }) => at <= from),
      ),
    );
    if (!entity || !first?.record) return [];
    const charts = actors.filter(({ parent }) => parent === id).map((chart) => chart.id);
    const above = steps.filter(({ actor }) => charts.includes(actor));
    // A box whose lift was not watched plays as a vehicle's.
    const isAlone = entity.kind === 'compartment' && !liftIds.includes(entity.info.lift ?? '');
    return [
      { entity: isAlone ? { ...entity, info: { ...entity.info, lift: null } } : entity, first, later, above },
    ];
  });
}

function buildingOf(cast: readonly Cast[]): Building {
  const profiles = new Map<string, Profile>();
  for (const { entity, first, later } of cast) {
    if (entity.kind !== 'lift') continue;
    // The actor describes the lift as it is now, which a later edit makes too new.
    const wasRetuned = later.some(({ event }) => event?.type === 'RETUNE');
    profiles.set(
      entity.info.profile,
      wasRetuned ? (fieldsOf(first.context).profile as Profile) : entity.info.tuning,
    );
  }
  return {
    name: 'Recorded stretch',
    profiles,
    lifts: cast.flatMap(({ entity }) => (entity.kind === 'lift' ? [entity.info] : [])),
    compartments: cast.flatMap(({ entity }) => (entity.kind === 'compartment' ? [entity.info] : [])),
  };
}

/** A scenario, as YAML, that plays the recorded lifts and boxes from `from` to `to` again. */
export function toScenario(
  actors: readonly InspectedActor[],
  steps: readonly InspectedStep[],
  from: number,
  to: number,
): string {
  const cast = castOf(actors, steps, from);
  const entities = new Map(
    cast.flatMap(({ entity, later, above }) =>
      [...later, ...above.filter(({ at, stored }) => at > from && stored?.serviceChart)].map(
        (step) => [step, entity] as const,
      ),
    ),
  );
  const startOf = (kind: EntityInfo['kind']): object =>
    Object.fromEntries(
      cast.flatMap(({ entity, first: { record }, above }) =>
        entity.kind === kind && record
          ? [[entity.info.id, { ...rebased(record, from), serviceChart: serviceAt(above, from) }]]
          : [],
      ),
    );
  const seenCalls = new Set<string>();
  for (const { entity, first } of cast) {
    if (entity.kind === 'lift') newHallCalls(entity.info, fieldsOf(first.record).hallCalls, seenCalls);
  }
  return writeYaml({
    until: to - from,
    steps: steps.flatMap((step) => {
      const entity = entities.get(step);
      if (!entity || !step.event || step.at > to) return [];
      const commands =
        entity.kind === 'compartment'
          ? boxCommands(entity.info, step.event)
          : step.stored
            ? commandsOrdering(step.event as unknown as ServiceOrder, entity.info.id)
            : liftCommands(entity.info, step, seenCalls);
      return commands.map((command) => ({ at: step.at - from, ...command }));
    }),
    building: toBuildingFile(buildingOf(cast)),
    start: { lifts: startOf('lift'), compartments: startOf('compartment') },
  });
}
