import { shallowReactive } from 'vue';
import type { ConsoleResult } from '../../../machines/protocol/reports';
import type { Client } from '../../client/api';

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
