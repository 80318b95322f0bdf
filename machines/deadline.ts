/**
 * The `meta` of a timed state. The charts own no timers: such a state puts an absolute `dueAt` in context,
 * and whoever runs the chart sends `event` stamped with that instant.
 */
export interface DeadlineMeta {
  readonly deadline: {
    readonly event: string;
    /** What sets the duration, in words for the chart's picture. */
    readonly after: string;
  };
}

/** When the current state began, and when it ends by itself, if it does. */
export interface Timing {
  readonly since: number;
  readonly dueAt: number | null;
}

export const deadline = (event: string, after: string): DeadlineMeta => ({ deadline: { event, after } });
