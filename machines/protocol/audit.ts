import type { Json } from '../inspection/feed';
import type { Reason } from './result';

export interface AuditEntry {
  /** Counts up from 1, across restarts too. */
  readonly number: number;
  readonly at: number;
  readonly who: string;
  /** The command, cut down to a bounded size. */
  readonly what: Json;
  readonly result: 'ok' | Reason;
}
