import type { ChartGraph } from '../graph';

export const RELAY_PORT = 4601;

/** Programs send frames to one namespace, and pages read them from the other. */
export const PROGRAM_NAMESPACE = '/programs';
export const VIEWER_NAMESPACE = '/viewers';

/** How far a page has read. It names the relay's run, because a new run counts from 0 again. */
export interface RelayCursor {
  readonly run: string;
  readonly next: number;
}

/** The machine of `hoistway inspect FILE`, which a page is sent as `file` when it connects and at each change. */
export interface OpenFile {
  readonly name: string;
  /** The last that loaded. */
  readonly chart: ChartGraph | null;
  /** Why the latest load failed. */
  readonly problem: string | null;
  readonly isLoading: boolean;
}
