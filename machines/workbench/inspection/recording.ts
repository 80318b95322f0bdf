import { decodeText, mendLayout } from '../../building/reader/decode';
import { countOf } from '../../building/reader/limits';
import { fileError } from '../../building/reader/problem';
import { findStop } from '../../lift/shaft';
import { messageOf } from '../../errors';
import { serverSchemas } from '../../protocol/messageSchemas';
import { fieldsOf } from '../describe';
import type { EntityInfo, EntityRecord, InspectedActor } from './feed';
import { asciiJson, HISTORY_LIMITS, type Entry, type Tape } from './history';
import { recordingSchema, type SavedStep } from './recordingSchema';

const FORMAT = 'hoistway-recording';
const VERSION = 1;
/** A full history fits, even when it was saved again as UTF-16. */
const MAX_MEGABYTES = 64;
/** Each takes twenty times its size in memory. A full history has far fewer. */
const MAX_BRACKETS = 3_000_000;

export interface Recording {
  readonly tape: Tape;
  readonly endsAt: number;
}

const indexes = <Item>(items: readonly Item[]): Map<Item, number> =>
  new Map([...new Set(items)].map((item, index) => [item, index]));

/** JSON with one chart, actor or step to a line, so that it can be searched and compared. */
export function writeRecording({ tape, endsAt }: Recording): string {
  const actors = indexes([...tape.earlier, ...tape.entries].map(({ actor }) => actor));
  const charts = indexes([...actors.keys()].flatMap(({ chart }) => chart ?? []));
  const saved = ({ actor, step }: Entry): object => ({ ...step, actor: actors.get(actor) });
  const list = (items: readonly object[]): string =>
    `[${items.map((item) => `\n    ${asciiJson(item)}`).join(',')}\n  ]`;
  const fields = {
    format: asciiJson(FORMAT),
    version: VERSION,
    endsAt,
    dropped: tape.dropped,
    charts: list(
      [...charts.keys()].map((graph) => ({ graph, coveredEarlier: tape.coveredEarlier.get(graph) ?? [] })),
    ),
    actors: list([...actors.keys()].map((one) => ({ ...one, chart: one.chart && charts.get(one.chart) }))),
    earlier: list(tape.earlier.map(saved)),
    steps: list(tape.entries.map(saved)),
  };
  const lines = Object.entries(fields).map(([key, value]) => `  "${key}": ${value}`);
  return `{\n${lines.join(',\n')}\n}\n`;
}

/** Refuses a file by its size alone, before it is read. */
export function checkRecordingSize(bytes: number, fileName: string): void {
  if (bytes <= MAX_MEGABYTES * 1e6) return;
  const size = Math.ceil(bytes / 1e6);
  throw fileError(fileName, `This file has ${size} MB, and a recording has at most ${MAX_MEGABYTES} MB.`);
}

function parse(content: string | Uint8Array, fileName: string): unknown {
  checkRecordingSize(content.length, fileName);
  const text = mendLayout(decodeText(content, fileName))
    .replace(/^[ \t]*#.*/gm, '')
    .trim();
  if (text === '') throw fileError(fileName, 'This file is empty.');
  if (countOf(/[[{]/g, text) > MAX_BRACKETS) {
    throw fileError(
      fileName,
      `This file has over ${MAX_BRACKETS} lists and maps, the limit for a recording.`,
    );
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.includes(FORMAT)) return null;
    // The parser quotes the place, line breaks and all.
    const cause = messageOf(error).replace(/\s+/g, ' ');
    throw fileError(fileName, `This recording is damaged or cut short. ${cause}.`);
  }
}

/** A lift or box can be drawn if a client would have accepted it from a server. */
function isDrawable(entity: EntityInfo, status: EntityRecord | null): boolean {
  const kind: unknown = entity.kind;
  const list = kind === 'lift' ? 'lifts' : kind === 'compartment' && 'compartments';
  const sync = list && { now: 0, [list]: [{ id: '', info: fieldsOf(entity.info), status }] };
  if (!serverSchemas.sync.safeParse(sync).success) return false;
  return entity.kind !== 'lift' || !!findStop(entity.info.floors, fieldsOf(status).floor as number);
}

export function readRecording(content: string | Uint8Array, fileName: string): Recording {
  const damaged = (...path: PropertyKey[]): never => {
    throw fileError(fileName, `This recording is damaged: ${path.join('.')} is missing or wrong.`);
  };
  const document = fieldsOf(parse(content, fileName));
  const { format, version, steps } = document;
  if (format !== FORMAT) {
    throw fileError(fileName, 'This is not a recording. Open a file that the inspector saved.');
  }
  if (typeof version === 'number' && version > VERSION) {
    throw fileError(
      fileName,
      `This recording has version ${version}, and this Hoistway reads up to ${VERSION}. Upgrade Hoistway to open it.`,
    );
  }
  if (version !== VERSION) damaged('version');
  if (Array.isArray(steps) && steps.length > HISTORY_LIMITS.steps) {
    throw fileError(
      fileName,
      `This recording has ${steps.length} steps. The limit is ${HISTORY_LIMITS.steps}.`,
    );
  }
  const result = recordingSchema.safeParse(document);
  const file = result.data ?? damaged(...(result.error.issues[0]?.path ?? []));
  if (file.steps.length === 0) damaged('steps');

  const actors = file.actors.map((actor, index): InspectedActor => ({
    ...actor,
    chart:
      actor.chart === null ? null : (file.charts[actor.chart]?.graph ?? damaged('actors', index, 'chart')),
  }));
  if (new Set(actors.map(({ id }) => id)).size > HISTORY_LIMITS.actors) {
    throw fileError(fileName, `This recording has more than ${HISTORY_LIMITS.actors} actors.`);
  }
  let [serial, time] = [0, -Infinity];
  const entriesOf = (key: 'earlier' | 'steps'): Entry[] =>
    file[key].map((saved: SavedStep, index) => {
      const actor = actors[saved.actor] ?? damaged(key, index, 'actor');
      if (actor.entity && !isDrawable(actor.entity, saved.record)) damaged(key, index, 'record');
      time = Math.max(time, saved.at);
      return { serial: serial++, time, actor, step: { ...saved, actor: actor.id } };
    });
  const tape: Tape = {
    earlier: entriesOf('earlier'),
    entries: entriesOf('steps'),
    dropped: file.dropped,
    coveredEarlier: new Map(file.charts.map(({ graph, coveredEarlier }) => [graph, coveredEarlier])),
  };
  return { tape, endsAt: Math.max(time, file.endsAt) };
}
