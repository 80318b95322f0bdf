import * as z from 'zod/mini';
import { isRecord } from '../../building/reader/scalars';
import { storedChartsSchema } from '../../protocol/record';
import type { ChartGraph } from '../graph';
import type { EntityInfo, EntityRecord, Json, JsonEvent } from './feed';

const MAX_DEPTH = 32;
/** The range of a Date. */
const MAX_TIME_MS = 8.64e15;

/** A list that is read no further than its first bad item, as millions of faults would fill the memory. */
function listOf<Item extends z.ZodMiniType>(item: Item): z.ZodMiniType<z.output<Item>[]> {
  const upToFirstFault = (value: unknown): unknown => {
    if (!Array.isArray(value)) return value;
    const fault = value.findIndex((one) => !z.safeParse(item, one).success);
    return fault < 0 ? value : value.slice(0, fault + 1);
  };
  return z.pipe(z.transform(upToFirstFault), z.array(item));
}

const text = z.string();
const texts = listOf(text);
const maybeText = z.nullable(text);
const count = z.int().check(z.gte(0));
const time = z.number().check(z.gte(-MAX_TIME_MS), z.lte(MAX_TIME_MS));

const isShallow = (value: unknown, depth = 0): boolean =>
  !(isRecord(value) || Array.isArray(value)) ||
  (depth < MAX_DEPTH && Object.values(value).every((part) => isShallow(part, depth + 1)));

// These are checked in place, because a copy would lose a key named `__proto__`.
const json = z.custom<Json>((value: unknown) => value !== undefined && isShallow(value));
const event = z.custom<JsonEvent>(
  (value) => isRecord(value) && typeof value.type === 'string' && isShallow(value),
);

const state = z.object({
  id: text,
  key: text,
  kind: z.enum(['atomic', 'compound', 'parallel', 'final', 'history']),
  parent: maybeText,
  children: texts,
  initial: z.nullable(z.object({ target: text, actions: texts })),
  history: z.nullable(z.object({ deep: z.boolean(), defaults: texts })),
  description: maybeText,
  entry: texts,
  exit: texts,
  invokes: listOf(z.object({ id: text, name: text, chart: z.exactOptional(count) })),
  tags: z.exactOptional(texts),
  deadline: z.nullable(z.object({ event: text, after: text })),
});

const transition = z.object({
  id: text,
  source: text,
  targets: texts,
  event: text,
  trigger: z.union([
    z.object({ kind: z.enum(['event', 'always']) }),
    z.object({ kind: z.literal('after'), delay: z.union([z.number(), text]) }),
    z.object({ kind: z.literal('done'), state: text }),
    z.object({ kind: z.literal('invoke'), actor: text, outcome: text }),
  ]),
  guard: maybeText,
  actions: texts,
  reenter: z.boolean(),
  description: maybeText,
});

/** Whether the states form one tree, and everything that is pointed at exists. */
function holdsTogether({ id, states, transitions }: ChartGraph): boolean {
  const parents = new Map<string, string | null>();
  for (const { id: own, parent } of states) {
    const placed = parent === null ? own === id : parents.has(parent);
    if (!placed || parents.has(own)) return false;
    parents.set(own, parent);
  }
  const named = [
    id,
    ...states.flatMap(({ initial, history }) => [initial?.target ?? id, ...(history?.defaults ?? [])]),
    ...transitions.flatMap(({ source, targets }) => [source, ...targets]),
  ];
  return (
    named.every((name) => parents.has(name)) &&
    states.every((one) => one.children.every((child) => parents.get(child) === one.id))
  );
}

const graphFields = { id: text, states: listOf(state), transitions: listOf(transition), raises: texts };
const invokedGraph = z.object(graphFields).check(z.refine(holdsTogether));
const graph = z
  .object({ ...graphFields, invoked: z.exactOptional(listOf(invokedGraph)) })
  .check(z.refine(holdsTogether));

const step = z.object({
  /** An index into `actors`. */
  actor: count,
  at: time,
  event: z.nullable(event),
  sender: maybeText,
  active: texts,
  transitions: texts,
  emitted: listOf(event),
  context: json,
  status: z.enum(['active', 'done', 'error', 'stopped', 'unrecorded']),
  timers: listOf(z.object({ state: text, since: z.number(), dueAt: z.number() })),
  record: z.nullable(z.custom<EntityRecord>(isRecord)),
  stored: z.optional(storedChartsSchema),
  command: z.optional(z.custom<Record<string, Json>>(isRecord)),
});

export const recordingSchema = z.object({
  endsAt: time,
  dropped: count,
  charts: listOf(z.object({ graph, coveredEarlier: texts })),
  actors: listOf(
    z.object({
      id: text,
      name: text,
      parent: maybeText,
      /** An index into `charts`. */
      chart: z.nullable(count),
      entity: z.nullable(z.custom<EntityInfo>(isRecord)),
    }),
  ),
  earlier: listOf(step),
  steps: listOf(step),
});

export type SavedStep = z.infer<typeof step>;
