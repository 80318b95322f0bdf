// Written from the zod schemas by `npm run generate:checks`. Change those, not this.
import {
  anything,
  between,
  either,
  flag,
  list,
  nullable,
  number,
  object,
  oneOf,
  optional,
  present,
  record,
  text,
  variants,
  whole,
  type Check,
  type ObjectCheck,
} from './check';
import type { CompartmentInfo, CompartmentStatus } from './compartment';
import type { LiftInfo, LiftStatus } from './lift';
import type { ServerMessages } from './messages';
import type { ConsoleOutput, Report, ReportName } from './reports';
import type { Result } from './result';

export const liftInfoCheck = object({
  bucket: number,
  capacity: number,
  initialFloor: number,
  id: text,
  owner: text,
  engineEntity: nullable(text),
  bank: nullable(text),
  park: optional(object({ floor: number, afterMs: number })),
  recallFloor: optional(number),
  initialScript: optional(text),
  profile: text,
  tuning: object({
    cruiseSpeed: number,
    accelDistance: number,
    brakeDistance: number,
    minSpeed: number,
    accelExponent: number,
    brakeExponent: number,
    useCurves: flag,
    accelCurve: list(list(null, number, number)),
    brakeCurve: list(list(null, number, number)),
    doorOpenMs: number,
    doorDwellMs: number,
    doorCloseMs: number,
    doorHoldLimitMs: number,
    doorPushSpeed: number,
    doorPushClearance: number,
    displayEaseRate: number,
    displaySnapDistance: number,
    doorSensor: optional(flag),
    doorNudgeMs: optional(number),
    holdOnOverload: optional(flag),
    sounds: optional(record(text)),
  }),
  shaft: object({
    base: list(null, number, number, number),
    up: list(null, number, number, number),
    length: number,
  }),
  cabin: object({ width: number, depth: number, height: number, yaw: number, open: optional(flag) }),
  floors: list(
    object({
      floor: number,
      height: number,
      align: number,
      name: text,
      sides: list(oneOf('front', 'left', 'right', 'rear')),
    }),
  ),
}) as Check<LiftInfo>;

export const liftStatusCheck = object({
  revision: number,
  state: oneOf('idle', 'moving', 'paused', 'opening', 'open', 'closing'),
  since: number,
  dueAt: nullable(number),
  floor: number,
  target: nullable(number),
  requested: list(number),
  direction: oneOf('up', 'down'),
  leg: nullable(
    object({
      from: number,
      to: number,
      startedAt: number,
      durationMs: number,
      taperShare: number,
      naturalMs: number,
      law: object({
        cruiseSpeed: number,
        accelDistance: number,
        brakeDistance: number,
        minSpeed: number,
        accelExponent: number,
        brakeExponent: number,
        useCurves: flag,
        accelCurve: list(list(null, number, number)),
        brakeCurve: list(list(null, number, number)),
      }),
      timedMs: nullable(number),
      pausedAt: nullable(number),
    }),
  ),
  doorFrom: number,
  doorTo: number,
  powered: flag,
  locked: flag,
  interactionAllowed: flag,
  operatorPaused: flag,
  held: flag,
  hallCalls: optional(
    list(
      object({ floor: number, direction: oneOf('up', 'down'), since: number, cars: optional(list(text)) }),
    ),
  ),
  lantern: optional(nullable(oneOf('up', 'down'))),
  load: optional(number),
  doorsHeld: optional(flag),
  obstructed: optional(flag),
  nudging: optional(flag),
  overloaded: optional(flag),
  lockedFloors: optional(list(number)),
  service: optional(text),
  holder: optional(nullable(text)),
  script: optional(nullable(object({ name: text, state: either(text, record(anything)), tags: list(text) }))),
  restrictions: optional(list(text)),
  full: optional(flag),
}) as ObjectCheck<LiftStatus>;

export const compartmentInfoCheck = object({
  bucket: number,
  boxTravel: number,
  boxSpeed: number,
  doorSwing: number,
  doorSpeed: number,
  parkedSpeed: number,
  id: text,
  owner: text,
  lift: nullable(text),
  position: list(null, number, number, number),
}) as Check<CompartmentInfo>;

export const compartmentStatusCheck = object({
  revision: number,
  state: oneOf('closed', 'lowering', 'doorOpening', 'open', 'doorClosing', 'raising'),
  since: number,
  dueAt: nullable(number),
  from: object({ boxHeight: number, doorAngle: number }),
  to: object({ boxHeight: number, doorAngle: number }),
}) as ObjectCheck<CompartmentStatus>;

export const resultCheck = either(
  object({ ok: oneOf(true) }, anything),
  object({ ok: oneOf(false), reason: text, message: text }, anything),
) as Check<Result>;

export const consoleOutputCheck = object({
  lines: list(text),
  table: optional(object({ columns: list(text), rows: list(list(nullable(either(text, number, flag)))) })),
  id: optional(text),
  local: optional(object({ view: oneOf('probe', 'nearby'), radius: optional(number) })),
}) as Check<ConsoleOutput>;

export const serverChecks = {
  welcome: object({
    protocol: number,
    identity: object({
      id: text,
      role: oneOf('viewer', 'player', 'operator'),
      permissions: optional(list(text)),
    }),
    building: text,
    now: number,
  }),
  sync: object({
    now: number,
    full: optional(flag),
    packed: optional(either(text, list(anything, text))),
    goneLifts: optional(list(text)),
    goneCompartments: optional(list(text)),
    lifts: optional(list(object({ id: text, info: optional(liftInfoCheck), status: liftStatusCheck }))),
    compartments: optional(
      list(object({ id: text, info: optional(compartmentInfoCheck), status: compartmentStatusCheck })),
    ),
  }),
  p: either(text, list(anything, text)),
  riders: anything,
  inspection: object({ channel: number, frames: list(anything) }),
} as { [Name in keyof ServerMessages]: Check<ServerMessages[Name]> };

export const clientChecks = {
  request: object(
    {
      id: optional(between(text, -Infinity, 64)),
      command: variants('do', {
        goto: {
          lift: between(text, 1, 256),
          floor: whole,
          travelMs: optional(between(number, 100, 3600000)),
        },
        call: {
          lift: between(text, 1, 256),
          floor: whole,
          travelMs: optional(between(number, 100, 3600000)),
        },
        hall: {
          bank: between(text, 1, 256),
          floor: whole,
          direction: oneOf('up', 'down'),
          bucket: optional(whole),
        },
        cancelHall: {
          bank: between(text, 1, 256),
          floor: whole,
          direction: oneOf('up', 'down'),
          bucket: optional(whole),
        },
        cancel: { lift: between(text, 1, 256), floor: whole },
        teleport: { lift: between(text, 1, 256), floor: whole },
        pause: { lift: between(text, 1, 256) },
        resume: { lift: between(text, 1, 256) },
        stop: { lift: between(text, 1, 256) },
        divert: {
          lift: between(text, 1, 256),
          floor: whole,
          travelMs: optional(between(number, 100, 3600000)),
        },
        clear: { lift: between(text, 1, 256) },
        holdDoors: { lift: between(text, 1, 256), value: flag },
        closeDoors: { lift: between(text, 1, 256) },
        obstruct: { lift: between(text, 1, 256), value: flag },
        lockFloor: { lift: between(text, 1, 256), floor: whole, value: flag },
        service: {
          lift: between(text, 1, 256),
          value: oneOf('normal', 'independent', 'firefighter', 'out_of_service'),
        },
        reserve: {
          lift: between(text, 1, 256),
          holder: between(text, 1, 256),
          leaseMs: optional(between(number, 1, 86400000)),
        },
        release: { lift: between(text, 1, 256), holder: between(text, 1, 256) },
        alarm: {
          lift: optional(between(text, 1, 256)),
          bank: optional(between(text, 1, 256)),
          bucket: optional(whole),
          value: flag,
          floor: optional(whole),
        },
        script: { lift: between(text, 1, 256), name: nullable(between(text, 1, 256)), input: anything },
        signal: {
          lift: between(text, 1, 256),
          event: either(between(text, 1, 256), object({ type: between(text, 1, 256) }, anything)),
        },
        power: { lift: between(text, 1, 256), value: flag },
        lock: { lift: between(text, 1, 256), value: flag },
        interaction: { lift: between(text, 1, 256), value: flag },
        load: { lift: between(text, 1, 256), value: between(whole, 0) },
        remove: { lift: between(text, 1, 256) },
        adopt: { definition: record(anything) },
        define: { definition: record(anything) },
        retune: { profile: between(text, 1, 256), values: record(anything) },
        apply: {
          changes: between(
            list(
              object(
                {
                  kind: oneOf('building', 'profile', 'lift', 'compartment'),
                  id: between(text, -Infinity, 256),
                  before: optional(nullable(record(anything))),
                  after: nullable(record(anything)),
                },
                false,
              ),
            ),
            -Infinity,
            8192,
          ),
          dryRun: optional(flag),
        },
        withdraw: { set: between(text, 1, 256) },
        adoptCompartment: { definition: record(anything) },
        removeCompartment: { compartment: between(text, 1, 256) },
        toggle: { compartment: between(text, 1, 256) },
        driver: { compartment: between(text, 1, 256), player: optional(between(text, 1, 256)) },
        place: {
          compartment: between(text, 1, 256),
          position: list(
            null,
            between(number, -1000000000, 1000000000),
            between(number, -1000000000, 1000000000),
            between(number, -1000000000, 1000000000),
          ),
        },
        speed: { compartment: between(text, 1, 256), value: number },
      }),
    },
    false,
  ),
  exec: object({ id: optional(between(text, -Infinity, 64)), line: text }, false),
  report: object(
    {
      count: optional(between(whole, 1, 1000)),
      before: optional(whole),
      name: oneOf('audit', 'players', 'profiles', 'scripts', 'vehicles', 'changes'),
    },
    false,
  ),
  subscribe: object({ buckets: optional(list(whole)), lifts: optional(list(text)) }, false),
};

export const reportChecks = {
  audit: object({
    entries: list(object({ number: number, at: number, who: text, what: present, result: text })),
    next: nullable(number),
  }),
  players: object({
    players: list(
      object({ id: text, position: list(null, number, number, number), bucket: number, alive: flag }),
    ),
    streamInMetres: number,
    streamOutMetres: number,
    reachMetres: number,
  }),
  profiles: object({
    profiles: list(
      object({
        name: text,
        values: object({
          cruiseSpeed: number,
          accelDistance: number,
          brakeDistance: number,
          minSpeed: number,
          accelExponent: number,
          brakeExponent: number,
          useCurves: flag,
          accelCurve: list(list(null, number, number)),
          brakeCurve: list(list(null, number, number)),
          doorOpenMs: number,
          doorDwellMs: number,
          doorCloseMs: number,
          doorHoldLimitMs: number,
          doorPushSpeed: number,
          doorPushClearance: number,
          displayEaseRate: number,
          displaySnapDistance: number,
          doorSensor: optional(flag),
          doorNudgeMs: optional(number),
          holdOnOverload: optional(flag),
          sounds: optional(record(text)),
        }),
      }),
    ),
  }),
  changes: object({
    name: text,
    sets: list(
      object({
        id: text,
        by: text,
        at: number,
        waitsFor: list(text),
        summary: list(text),
        state: oneOf('waiting', 'applied', 'withdrawn', 'refused'),
        message: optional(text),
      }),
    ),
  }),
  scripts: object({ scripts: list(text) }),
} as { [Name in Exclude<ReportName, 'vehicles'>]: Check<Report<Name>> };
