import type { Building } from '../../machines/building/building';
import type { CompartmentState } from '../../machines/compartment/pose';
import { bucketNamed, subjectNamed, type Command } from '../../machines/protocol/command';
import { compartmentSnapshot } from '../../machines/protocol/compartment';
import {
  liftHeight,
  type LiftSnapshot,
  type LiftState,
  type ServiceName,
} from '../../machines/protocol/lift';
import type { Records } from '../../machines/protocol/record';
import type { Reason } from '../../machines/protocol/result';
import type { Compartment } from '../engine/world/compartment';
import type { Lift } from '../engine/world/lift';
import { DEFAULT_LIMITS, type Limits } from '../engine/world/limits';
import type { ScriptLibrary } from '../engine/world/supervisors/scriptLibrary';
import { World } from '../engine/world/world';
import { ScenarioRiders, type RiderLine, type ScenarioRider } from './scenarioRiders';

/** A script may repeat for ever, so a scenario with no end of its own gets this long after its last step. */
const MAX_SCRIPTED_MS = 3_600_000;

export interface ScenarioStep {
  readonly at: number;
  readonly as: 'operator' | 'player';
  readonly command: Command;
}

export interface Scenario {
  readonly building: Building;
  /** Where lifts and boxes begin, if not idle. */
  readonly start?: Records | undefined;
  readonly riders?: readonly ScenarioRider[] | undefined;
  readonly limits?: Limits;
  readonly scripts?: ScriptLibrary | undefined;
  readonly warn?: (message: string) => void;
  /** Null plays until nothing is due. */
  readonly until: number | null;
  /** In file order. */
  readonly steps: readonly ScenarioStep[];
}

interface LiftLine {
  readonly t: number;
  readonly lift: string;
  readonly state: LiftState;
  readonly floor: number;
  readonly target: number | null;
  readonly height: number;
}

interface ServiceLine {
  readonly t: number;
  readonly lift: string;
  readonly service: ServiceName;
}

interface ScriptLine {
  readonly t: number;
  readonly lift: string;
  readonly script: LiftSnapshot['script'];
}

interface CompartmentLine {
  readonly t: number;
  readonly compartment: string;
  readonly mode: number;
  readonly state: CompartmentState;
  readonly boxHeight: number;
  readonly doorAngle: number;
}

interface RefusalLine {
  readonly t: number;
  readonly step: number;
  readonly refused: Reason;
  readonly message: string;
}

export type TraceLine = LiftLine | ServiceLine | ScriptLine | CompartmentLine | RefusalLine | RiderLine;

function liftLine({ info, status }: Lift, t: number): LiftLine {
  const { state, floor, target } = status;
  return { t, lift: info.id, state, floor, target, height: liftHeight(info, status, t) };
}

function compartmentLine({ info, status }: Compartment, t: number): CompartmentLine {
  const { mode, state, boxHeight, doorAngle } = compartmentSnapshot(info, status, t);
  return { t, compartment: info.id, mode, state, boxHeight, doorAngle };
}

/** Adds a line to `lines` for each change that a trace shows. */
function recordTrace(world: World, lines: TraceLine[]): void {
  const shown = new Map([...world.lifts.values()].map((lift) => [lift, lift.status]));
  world.events.on('changed', (entity, at, teleported) => {
    if (entity.kind === 'compartment') {
      lines.push(compartmentLine(entity, at));
      return;
    }
    const [before, after] = [shown.get(entity), entity.status];
    shown.set(entity, after);
    if (before?.service !== after.service)
      lines.push({ t: at, lift: entity.info.id, service: after.service ?? 'normal' });
    if (JSON.stringify(before?.script) !== JSON.stringify(after.script))
      lines.push({ t: at, lift: entity.info.id, script: after.script ?? null });
    if (teleported || before?.state !== after.state || before.target !== after.target) {
      lines.push(liftLine(entity, at));
    }
  });
}

/** A scenario's player is always in the right bucket, and counts as the vehicle's driver. */
function standBy(world: World, command: Command): void {
  const box = 'compartment' in command ? world.compartments.get(command.compartment) : undefined;
  const named = subjectNamed(command);
  const subject = named?.kind === 'lift' ? world.lifts.get(named.id) : box;
  const bucket = subject?.info.bucket ?? bucketNamed(command);
  world.players.set('player', { position: [0, 0, 0], bucket: bucket ?? 0, alive: true });
  if (box) world.entities.edit(box, { driver: 'player' });
}

/** Plays steps by time, then in file order, each after the deadlines up to its time. A sample comes after both. */
export function* playScenario(
  {
    building,
    start,
    until,
    steps,
    riders = [],
    limits = DEFAULT_LIMITS,
    scripts,
    warn = () => undefined,
  }: Scenario,
  sampleMs = Infinity,
  onTime?: (ms: number) => void,
): Generator<TraceLine> {
  const world = World.of(building, 0, start, { limits: { ...limits, reachMetres: Infinity }, scripts, warn });
  const end = until ?? Infinity;
  const lines: TraceLine[] = [];
  let [samples, now] = [0, 0];
  recordTrace(world, lines);
  const standing = riders.length > 0 ? new ScenarioRiders(world, riders) : null;
  const aboard = sampleMs < Infinity ? standing : null;

  /** Takes the samples before `time`. */
  function* playTo(time: number): Generator<TraceLine> {
    for (; aboard && samples * sampleMs < time; samples++) {
      aboard.advance(samples * sampleMs);
      onTime?.(samples * sampleMs);
      yield* [...lines.splice(0), ...aboard.sample(samples * sampleMs)];
    }
    for (let due = world.nextDueAt; !aboard && due !== null && due < time; due = world.nextDueAt) {
      world.advance(due);
      onTime?.(due);
      yield* lines.splice(0);
    }
    (aboard ?? world).advance((now = time));
    onTime?.(now);
    yield* lines.splice(0);
  }

  const ordered = [...steps.entries()].sort(([, a], [, b]) => a.at - b.at);
  for (const [step, { at, as, command }] of ordered) {
    if (at > end) break;
    yield* playTo(at);
    if (as === 'player') standBy(world, command);
    const result = world.execute({ id: as, role: as }, command, at);
    if (!result.ok) lines.push({ t: at, step, refused: result.reason, message: result.message });
    standing?.weigh(at);
    yield* lines.splice(0);
  }
  const bound = until ?? now + MAX_SCRIPTED_MS;
  for (let due = world.nextDueAt; due !== null && due <= end; due = world.nextDueAt) {
    if (due > bound && [...world.lifts.values()].some(({ status }) => status.script)) {
      warn(
        'Stopped an hour after the last step, with a script still at work. Give "until" to choose the end.',
      );
      break;
    }
    yield* playTo(due);
  }
  if (until !== null) yield* playTo(until);
  if (aboard && samples * sampleMs === now) yield* aboard.sample(now);
}
