import { shallowReactive } from 'vue';
import { clamp } from '../../../machines/math';
import type { ConsoleResult } from '../../../machines/protocol/reports';
import type { Client } from '../../client/api';
import { withStorage } from '../shell/storage';

const HISTORY_KEY = 'hoistway.console.v1';
const KEPT_LINES = 200;

function readStored(): string[] | undefined {
  const stored = withStorage('localStorage', (storage): unknown =>
    JSON.parse(storage.getItem(HISTORY_KEY) ?? ''),
  );
  return Array.isArray(stored) ? stored.filter((line) => typeof line === 'string') : undefined;
}

/** The lines that were run in this browser, walked as in a shell. */
export class LineHistory {
  private lines = readStored() ?? [];
  private stepsBack = 0;
  private draft = '';

  add(line: string): void {
    // Read afresh, since another tab may have added lines.
    const others = (readStored() ?? this.lines).filter((old) => old !== line);
    this.lines = [...others, line].slice(-KEPT_LINES);
    this.stepsBack = 0;
    withStorage('localStorage', (storage) => storage.setItem(HISTORY_KEY, JSON.stringify(this.lines)));
  }

  /** The line to show instead of `shown`. Coming forward past the newest gives back what was being typed. */
  walk(back: 1 | -1, shown: string): string {
    if (this.stepsBack === 0) this.draft = shown;
    this.stepsBack = clamp(this.stepsBack + back, 0, this.lines.length);
    return this.lines[this.lines.length - this.stepsBack] ?? this.draft;
  }
}

export interface Exchange {
  readonly number: number;
  readonly line: string;
  result?: ConsoleResult;
}

const transcripts = new WeakMap<Client, Exchange[]>();

/** It outlasts a visit to another view, but not a change of identity. */
export function transcriptOf(client: Client): Exchange[] {
  const transcript = transcripts.get(client) ?? shallowReactive([]);
  transcripts.set(client, transcript);
  return transcript;
}
