import type { Building } from '../../building/building';
import { toBuildingFile } from '../../building/toBuildingFile';
import { writeYaml } from '../../building/reader/writeYaml';
import { quote } from '../../building/reader/wording';
import type { CabinEvent, HallCall } from '../../lift/cabinContext';
import type { Profile } from '../../lift/profile';
import { commandsSending } from '../../protocol/command';
import type { CompartmentInfo } from '../../protocol/compartment';
import type { LiftInfo } from '../../protocol/lift';
import { fieldsOf } from '../describe';
import type { EntityInfo, EntityRecord, InspectedActor, InspectedStep, JsonEvent } from './feed';
import { chartCommands, chartsAt, scriptCaveats, scriptEndings, type Supervised } from './scenarioCharts';

interface Cast extends Supervised {
  readonly entity: EntityInfo;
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
    const children = actors.filter((one) => charts.some((chart) => one.id.startsWith(`${chart}/`)));
    const tasks = children.filter(({ chart }) => !chart).map((task) => task.id);
    const outside = steps.filter(({ actor }) => tasks.includes(actor));
    // A box whose lift was not watched plays as a vehicle's.
    const isAlone = entity.kind === 'compartment' && !liftIds.includes(entity.info.lift ?? '');
    return [
      {
        entity: isAlone ? { ...entity, info: { ...entity.info, lift: null } } : entity,
        first,
        later,
        above,
        outside,
      },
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

/** Why a scenario of this stretch may not play as it was recorded. */
export const caveatsOf = (
  actors: readonly InspectedActor[],
  steps: readonly InspectedStep[],
  from: number,
  to: number,
): string[] => caveatsIn(castOf(actors, steps, from), from, to);

const caveatsIn = (cast: readonly Cast[], from: number, to: number): string[] =>
  cast.flatMap((one) =>
    scriptCaveats(one, from, to).map((caveat) => `Lift ${quote(one.entity.info.id)}: ${caveat}`),
  );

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
      [...later, ...above.filter(({ at }) => at > from)].map((step) => [step, entity] as const),
    ),
  );
  const startOf = (kind: EntityInfo['kind']): object =>
    Object.fromEntries(
      cast.flatMap((one) => {
        const { entity, first } = one;
        if (entity.kind !== kind || !first.record) return [];
        const charts = entity.kind === 'lift' && chartsAt(one, entity.info, from);
        return [[entity.info.id, { ...rebased(first.record, from), ...charts }]];
      }),
    );
  const endings = new Set(cast.flatMap(scriptEndings));
  const seenCalls = new Set<string>();
  for (const { entity, first } of cast) {
    if (entity.kind === 'lift') newHallCalls(entity.info, fieldsOf(first.record).hallCalls, seenCalls);
  }
  const comments = caveatsIn(cast, from, to).map((caveat) => `# ${caveat}\n`);
  const yaml = writeYaml({
    until: to - from,
    steps: steps.flatMap((step) => {
      const entity = entities.get(step);
      if (!entity || !step.event || step.at > to) return [];
      const commands =
        entity.kind === 'compartment'
          ? boxCommands(entity.info, step.event)
          : step.stored
            ? chartCommands(step, entity.info.id)
            : endings.has(step)
              ? [{ do: 'script', lift: entity.info.id, name: null }]
              : liftCommands(entity.info, step, seenCalls);
      return commands.map((command) => ({ at: step.at - from, ...command }));
    }),
    building: toBuildingFile(buildingOf(cast)),
    start: { lifts: startOf('lift'), compartments: startOf('compartment') },
  });
  return comments.join('') + yaml;
}
