import * as z from 'zod/mini';

export const PATTERN_NAMES = ['up-peak', 'down-peak', 'interfloor', 'lunch'] as const;
export const DISPATCHER_NAMES = ['eta', 'nearest'] as const;

export const DEFAULT_TRANSFER_MS = 1200;

/** Who uses which bank, and how hard. */
export const demandSchema = z.strictObject({
  bank: z.optional(z.string()),
  bucket: z.optional(z.int()),
  pattern: z.enum(PATTERN_NAMES),
  /** Arrivals in five minutes. */
  rate: z.number().check(z.gt(0), z.lte(10_000)),
  seed: z.int(),
  /** Default: the floor nearest to z = 0. */
  entrance: z.optional(z.int()),
  transferMs: z.optional(z.number().check(z.gte(0), z.lte(60_000))),
});

export type TrafficDemand = z.infer<typeof demandSchema>;

/** What an operator sends as `traffic`. `status` reads the live traffic, and `compare` runs both dispatchers aside. */
export const trafficRequestSchema = z.discriminatedUnion('do', [
  z.strictObject({
    do: z.literal('start'),
    demand: demandSchema,
    dispatcher: z.optional(z.enum(DISPATCHER_NAMES)),
  }),
  z.strictObject({ do: z.enum(['stop', 'status']) }),
  z.strictObject({
    do: z.literal('compare'),
    demand: demandSchema,
    minutes: z.number().check(z.gt(0), z.lte(60)),
  }),
]);

export type TrafficRequest = z.infer<typeof trafficRequestSchema>;

const number = z.number();

const summarySchema = z.object({
  delivered: number,
  meanWaitS: number,
  p95WaitS: number,
  longestWaitS: number,
  meanJourneyS: number,
  p95JourneyS: number,
  longestJourneyS: number,
});

export type TrafficSummary = z.infer<typeof summarySchema>;

export const liveTrafficSchema = z.object({
  running: z.nullable(
    z.object({
      bank: z.string(),
      bucket: number,
      demand: demandSchema,
      /** Null while the server's own dispatcher is in charge. */
      dispatcher: z.nullable(z.enum(DISPATCHER_NAMES)),
      queues: z.array(z.object({ floor: number, up: number, down: number })),
      /** Of the latest journeys. */
      summary: summarySchema,
    }),
  ),
  /** Why it stopped by itself, if it did. */
  ended: z.nullable(z.string()),
  /** The run before, while none is running. */
  last: z.optional(z.object({ bank: z.string(), bucket: number, stoppedAt: number, summary: summarySchema })),
});

export type LiveTraffic = z.infer<typeof liveTrafficSchema>;

export const comparisonSchema = z.object({
  runs: z.array(
    z.object({
      ...summarySchema.shape,
      dispatcher: z.string(),
      arrived: number,
      overloaded: z.nullable(z.string()),
      waitsS: z.array(number),
    }),
  ),
});

export type Comparison = z.infer<typeof comparisonSchema>;
