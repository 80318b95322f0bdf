import { onScopeDispose, shallowRef, type Ref } from 'vue';
import type * as z from 'zod/mini';
import {
  comparisonSchema,
  liveTrafficSchema,
  type Comparison,
  type LiveTraffic,
  type TrafficDemand,
  type TrafficRequest,
} from '../../../machines/bank/traffic';
import { readAnswer } from '../../../machines/protocol/answer';
import type { Result } from '../../../machines/protocol/result';
import type { Client } from '../../client/api';
import { askOnce } from '../../client/extension';
import { usePolling } from '../shell/usePolling';

const POLL_MS = 500;
const COMPARE_TIMEOUT_MS = 60_000;
export const COMPARED_MINUTES = 20;

interface Comparing {
  readonly compared: Ref<(Comparison & { demand: TrafficDemand }) | undefined>;
  readonly isComparing: Ref<boolean>;
  /** Why the last thing that the operator asked for was not done. */
  readonly fault: Ref<string | undefined>;
}

export interface Traffic extends Comparing {
  readonly live: Readonly<Ref<LiveTraffic | undefined>>;
  /** The start or stop that the server has yet to answer. */
  readonly pending: Readonly<Ref<TrafficRequest['do'] | undefined>>;
  readonly order: (request: TrafficRequest) => Promise<void>;
  readonly compare: (demand: TrafficDemand) => Promise<void>;
}

/** A comparison outlasts a visit to another view, even while it runs, but not a change of identity. */
const comparisons = new WeakMap<Client, Comparing>();

/** The server's live traffic, which every operator shares, and this page's last comparison. */
export function useTraffic(client: Client): Traffic {
  const comparing: Comparing = comparisons.get(client) ?? {
    compared: shallowRef(),
    isComparing: shallowRef(false),
    fault: shallowRef(),
  };
  comparisons.set(client, comparing);
  const { compared, isComparing, fault } = comparing;
  const live = shallowRef<LiveTraffic>();
  const pending = shallowRef<TrafficRequest['do']>();
  // A fault from before the link was back may say that there is none.
  onScopeDispose(client.on('connection', () => (fault.value = undefined)));
  onScopeDispose(() => (fault.value = undefined));

  async function ask<Answer>(
    request: TrafficRequest,
    schema: z.ZodMiniType<Answer>,
  ): Promise<Answer | undefined> {
    const patienceMs = request.do === 'compare' ? COMPARE_TIMEOUT_MS : undefined;
    const answer = await new Promise<Result>((resolve) =>
      askOnce(client, ['traffic', request], resolve, patienceMs),
    );
    const read = readAnswer(schema, answer);
    if (request.do !== 'status') fault.value = read.ok ? undefined : read.message;
    return read.ok ? read : undefined;
  }

  async function renew(request: TrafficRequest): Promise<void> {
    live.value = (await ask(request, liveTrafficSchema)) ?? live.value;
  }

  async function order(request: TrafficRequest): Promise<void> {
    if (pending.value) return;
    pending.value = request.do;
    await renew(request);
    pending.value = undefined;
  }

  async function compare(demand: TrafficDemand): Promise<void> {
    if (isComparing.value) return;
    isComparing.value = true;
    const comparison = await ask({ do: 'compare', demand, minutes: COMPARED_MINUTES }, comparisonSchema);
    if (comparison) compared.value = { ...comparison, demand };
    isComparing.value = false;
  }

  usePolling(POLL_MS, () => renew({ do: 'status' }));
  return { ...comparing, live, pending, order, compare };
}
