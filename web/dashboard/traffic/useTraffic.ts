import { shallowRef, type Ref } from 'vue';
import type * as z from 'zod/mini';
import {
  comparisonSchema,
  liveTrafficSchema,
  type Comparison,
  type LiveTraffic,
  type TrafficDemand,
  type TrafficRequest,
} from '../../../machines/bank/traffic';
import { readAnswer } from '../../../machines/protocol/reports';
import type { Result } from '../../../machines/protocol/result';
import type { Client } from '../../client/api';
import { askOnce } from '../../client/extension';
import { usePolling } from '../shell/usePolling';

const POLL_MS = 500;
const COMPARE_TIMEOUT_MS = 60_000;
export const COMPARED_MINUTES = 20;

export interface Traffic {
  readonly live: Readonly<Ref<LiveTraffic | undefined>>;
  readonly compared: Readonly<Ref<(Comparison & { demand: TrafficDemand }) | undefined>>;
  readonly isComparing: Readonly<Ref<boolean>>;
  /** Why the last thing that the operator asked for was not done. */
  readonly fault: Readonly<Ref<string | undefined>>;
  readonly order: (request: TrafficRequest) => Promise<void>;
  readonly compare: (demand: TrafficDemand) => Promise<void>;
}

/** The server's live traffic, which every operator shares, and this page's last comparison. */
export function useTraffic(source: () => Client): Traffic {
  const live = shallowRef<LiveTraffic>();
  const compared = shallowRef<Comparison & { demand: TrafficDemand }>();
  const isComparing = shallowRef(false);
  const fault = shallowRef<string>();

  async function ask<Answer>(
    request: TrafficRequest,
    schema: z.ZodMiniType<Answer>,
  ): Promise<Answer | undefined> {
    const patienceMs = request.do === 'compare' ? COMPARE_TIMEOUT_MS : undefined;
    const answer = await new Promise<Result>((resolve) =>
      askOnce(source(), ['traffic', request], resolve, patienceMs),
    );
    const read = readAnswer(schema, answer);
    if (request.do !== 'status') fault.value = read.ok ? undefined : read.message;
    return read.ok ? read : undefined;
  }

  async function order(request: TrafficRequest): Promise<void> {
    live.value = (await ask(request, liveTrafficSchema)) ?? live.value;
  }

  async function compare(demand: TrafficDemand): Promise<void> {
    if (isComparing.value) return;
    isComparing.value = true;
    const comparison = await ask({ do: 'compare', demand, minutes: COMPARED_MINUTES }, comparisonSchema);
    if (comparison) compared.value = { ...comparison, demand };
    isComparing.value = false;
  }

  usePolling(POLL_MS, () => order({ do: 'status' }));
  return { live, compared, isComparing, fault, order, compare };
}
