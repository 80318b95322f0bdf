import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import * as z from 'zod/mini';
import type { Building } from '../../machines/building/building';
import { parseDocument, type Document } from '../../machines/building/reader/document';
import { DocumentError, formatWarning } from '../../machines/building/reader/problem';
import { Report } from '../../machines/building/reader/report';
import { readShape } from '../../machines/building/reader/shape';
import { isRecord } from '../../machines/building/reader/scalars';
import { printable, quote, suggest } from '../../machines/building/reader/wording';
import { checkAnyBuilding } from '../../machines/building/resolveBuilding';
import { commandSchema, type Command } from '../../machines/protocol/command';
import { DEFAULT_LIMITS, type Limits } from '../engine/world/limits';
import { ScriptLibrary, type Scripts } from '../engine/world/supervisors/scriptLibrary';
import { loadBuilding, readInput, type LoadedBuilding } from '../store/inputFiles';
import type { Scenario, ScenarioStep } from './playScenario';
import { scenarioRiderSchema } from './scenarioRiders';
import { checkStart, startSchema } from './scenarioStart';

/** About 30 years, within which a time keeps its microseconds. */
const MAX_TIME_MS = 1e12;
const time = z.number().check(z.gte(0), z.lte(MAX_TIME_MS));

const scenarioSchema = z.strictObject({
  building: z.unknown().check(z.describe('A path from this file, or the building itself.')),
  steps: z.optional(z.array(z.unknown())),
  until: z.optional(time),
  start: z.optional(startSchema),
  riders: z.optional(z.array(scenarioRiderSchema)),
});

const timing = {
  at: time.check(z.describe('The time of the step, in milliseconds.')),
  as: z.optional(z.enum(['operator', 'player'])),
};

/** Each command's own shape, with the timing of a step added, by its `do`. */
const stepSchemas = new Map(
  commandSchema.def.options.flatMap(({ shape }) => {
    const schema = z.strictObject({ ...timing, ...shape });
    return shape.do.def.values.map((verb: string) => [verb, schema] as const);
  }),
);
const verbs = [...stepSchemas.keys()];
const verbSchema = z.object({ do: z.enum(verbs).check(z.describe(`One of ${verbs.join(', ')}.`)) });

/** Only the type of a signal's event has a schema. The rest of it is the script's own. */
function withEventType(step: unknown): unknown {
  if (!isRecord(step) || step.do !== 'signal' || step.event === undefined) return step;
  return { ...step, event: { type: isRecord(step.event) ? step.event.type : step.event } };
}

function withScriptData(command: Command, report: Report): Command {
  if (command.do === 'script' && command.input !== undefined)
    return { ...command, input: report.at('input').data };
  if (command.do !== 'signal' || typeof command.event === 'string') return command;
  const [{ data }, { type }] = [report.at('event'), command.event];
  return { ...command, event: isRecord(data) ? { ...data, type } : type };
}

function checkStep(value: unknown, until: number | null, report: Report): ScenarioStep[] {
  const schema = stepSchemas.get(readShape(verbSchema, value, report)?.do ?? '');
  const step = schema && readShape(schema, withEventType(value), report);
  if (!step) return [];
  const { at, as = 'operator', ...command } = step;
  if (until !== null && at > until) report.warn(`it is after until (${until} ms), so it never runs.`);
  return [{ at, as, command: withScriptData(command, report) }];
}

type ScenarioEntry = Omit<Scenario, 'building'> & { readonly building: Building | string };

function checkScenario(value: unknown, limits: Limits, report: Report): ScenarioEntry | undefined {
  if (isRecord(value) && 'lifts' in value && !('building' in value) && !('steps' in value)) {
    report.fail(
      'This is a building, not a scenario. Write a file that names it under "building", with "steps".',
    );
    return undefined;
  }
  const entry = readShape(scenarioSchema, value, report);
  if (!entry) return undefined;
  const until = entry.until ?? null;
  const steps = (entry.steps ?? []).flatMap((step, index) =>
    checkStep(step, until, report.at('steps', index).about(`step ${index}`)),
  );
  const building =
    typeof entry.building === 'string'
      ? entry.building
      : checkAnyBuilding(entry.building, limits, report.at('building'));
  if (building === undefined) return undefined;
  const { riders } = entry;
  if (!entry.start) return { building, until, steps, riders };
  if (typeof building !== 'string') {
    return { building, until, steps, riders, start: checkStart(entry.start, building, report.at('start')) };
  }
  report.at('start').fail('"start" needs the building in the same file. Paste it under "building".');
  return undefined;
}

async function loadNamedBuilding(
  name: string,
  scenarioPath: string,
  scenario: Document,
  limits: Limits,
): Promise<LoadedBuilding> {
  // A scenario that was written on Windows plays anywhere.
  const portable = name.replaceAll('\\', '/');
  const pathOf = (spelling: string): string =>
    isAbsolute(spelling) ? spelling : join(dirname(scenarioPath), spelling);
  // Reading joined each accent to its letter, but a name on disk may keep them apart.
  const path = [portable, portable.normalize('NFD')].map(pathOf).find(existsSync) ?? pathOf(portable);
  try {
    return await loadBuilding(path, limits);
  } catch (error) {
    const [problem] = error instanceof DocumentError ? error.problems : [];
    if (!problem || problem.line !== undefined) throw error;
    // The building has no line to point at, so point at the line that names it.
    const message = `building ${printable(path)}: ${problem.message}`;
    throw new DocumentError(
      [{ path: ['building'], message, ...scenario.locate?.(['building']) }],
      scenarioPath,
    );
  }
}

function checkRiders({ riders = [], building }: Scenario, report: Report): true {
  const lifts = building.lifts.map(({ id }) => id);
  const seen = new Set<string>();
  riders.forEach(({ id, in: lift }, index) => {
    const here = report.at('riders', index).about(`rider ${quote(id)}`);
    if (!lifts.includes(lift)) here.at('in').fail(`there is no lift ${quote(lift)}. ${suggest(lift, lifts)}`);
    if (seen.has(id)) here.at('id').fail('an earlier rider has this id. Give each its own.');
    seen.add(id);
  });
  return true;
}

function checkScripts({ building, start, steps, scripts }: Scenario, report: Report): true {
  const check = (name: string | null | undefined, here: Report): void => {
    const refusal = scripts?.check(name);
    if (refusal) here.fail(refusal.message);
  };
  for (const { id, initialScript } of building.lifts)
    check(initialScript, report.at('building').about(`lift ${quote(id)}`));
  for (const [id, { scriptOrder }] of start?.lifts ?? [])
    check(scriptOrder?.name, report.at('start', 'lifts', id).about(`the start of ${quote(id)}`));
  steps.forEach(({ command }, index) => {
    if (command.do === 'script')
      check(command.name, report.at('steps', index, 'name').about(`step ${index}`));
  });
  return true;
}

/** Reads a scenario and its building, and checks them against the scripts, if any are chosen. Throws a `DocumentError`. */
export async function loadScenario(
  path: string,
  limits: Limits = DEFAULT_LIMITS,
  scriptsFor?: (building: Building) => Scripts,
): Promise<{ scenario: Scenario; warnings: string[] }> {
  const document = parseDocument(await readInput(path, limits.maxFileBytes), path, limits.maxFileBytes);
  const { value: entry, warnings } = Report.on(document, (value, report) =>
    checkScenario(value, limits, report),
  );
  const loaded =
    typeof entry.building === 'string'
      ? await loadNamedBuilding(entry.building, path, document, limits)
      : { building: entry.building, warnings: [] };
  const scripts = scriptsFor && new ScriptLibrary(scriptsFor(loaded.building));
  const scenario = { ...entry, building: loaded.building, limits, scripts };
  Report.on(document, (_, report) => {
    checkRiders(scenario, report);
    return checkScripts(scenario, report);
  });
  return {
    scenario,
    warnings: [...loaded.warnings, ...warnings.map((warning) => formatWarning(warning, path))],
  };
}
