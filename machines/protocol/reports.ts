import * as z from 'zod/mini';
import type { Json } from '../workbench/inspection/feed';
import { setReportSchema } from './changes';
import { vectorSchema } from './fields';
import { profileSchema } from './liftSchemas';
import { type Reason, type Result } from './result';
import { heardReasonSchema } from './resultSchema';

const MAX_AUDIT_PAGE = 1000;

const [number, text] = [z.number(), z.string()];

const localView = z.object({ view: z.enum(['probe', 'nearby']), radius: z.optional(number) });
/** What only the asking client knows, so the server leaves it to the client to show. */
export type LocalView = z.infer<typeof localView>;

export const consoleOutputSchema = z.object({
  lines: z.array(text),
  table: z.optional(
    z.object({
      columns: z.array(text),
      rows: z.array(z.array(z.nullable(z.union([text, number, z.boolean()])))),
    }),
  ),
  /** The lift that an adoption gave. */
  id: z.optional(text),
  local: z.optional(localView),
});
export type ConsoleOutput = z.infer<typeof consoleOutputSchema>;
export type ConsoleResult = Result<ConsoleOutput>;

export const auditPageSchema = z.strictObject({
  count: z.optional(z.int().check(z.gte(1), z.lte(MAX_AUDIT_PAGE))),
  before: z.optional(z.int()),
});
export type AuditPage = z.infer<typeof auditPageSchema>;

/** What an operator can read besides lifts and boxes. */
export const reportSchemas = {
  audit: z.object({
    entries: z.array(
      z.object({
        number,
        at: number,
        who: text,
        what: z.unknown(),
        result: z.union([z.literal('ok'), heardReasonSchema]),
      }),
    ),
    /** The `before` of the next, older page, or null at the end. */
    next: z.nullable(number),
  }),
  players: z.object({
    players: z.array(z.object({ id: text, position: vectorSchema, bucket: number, alive: z.boolean() })),
    streamInMetres: number,
    streamOutMetres: number,
    reachMetres: number,
  }),
  profiles: z.object({ profiles: z.array(z.object({ name: text, values: profileSchema })) }),
  /** The building's name, the sets of changes that wait, and the last few that did. */
  changes: z.object({ name: text, sets: z.array(setReportSchema) }),
  scripts: z.object({ scripts: z.array(text) }),
  /** The boxes whose vehicles were last reported at a speed other than 0. */
  vehicles: z.object({ vehicles: z.array(z.object({ id: text, speed: number })) }),
};
export type ReportName = keyof typeof reportSchemas;
export type Report<Name extends ReportName> = z.infer<(typeof reportSchemas)[Name]>;

export interface AuditEntry {
  /** Counts up from 1, across restarts too. */
  readonly number: number;
  readonly at: number;
  readonly who: string;
  /** The command, cut down to a bounded size. */
  readonly what: Json;
  readonly result: 'ok' | Reason;
}
