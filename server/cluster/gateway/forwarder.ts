import { randomBytes } from 'node:crypto';
import type { Command } from '../../../machines/protocol/command';
import type { Refusal, Result } from '../../../machines/protocol/result';
import type { NodeContext } from '../context';
import type { RoutedRequest } from '../messages';
import type { Located, Locator } from './locator';
import type { Router } from './router';

/** The side of a node that faces clients and the host: what they share to reach any bucket. */
export interface Gateway {
  readonly context: NodeContext;
  readonly router: Router;
  readonly locator: Locator;
  readonly forwarder: RequestForwarder;
  /** By player id: callbacks of that player's connections, run when it gets a new placement. */
  readonly onPlaced: Map<string, Set<() => void>>;
}

const changesShared = (command: Command): boolean =>
  command.do === 'retune' ||
  (command.do === 'apply' &&
    !command.dryRun &&
    command.changes.some(({ kind }) => kind === 'profile' || kind === 'building'));

/** Forwards requests to their buckets in order of arrival, however long each takes to locate. */
export class RequestForwarder {
  private turn: Promise<unknown> = Promise.resolve();
  private readonly inFlight = new Set<Promise<unknown>>();
  private readonly idPrefix = randomBytes(9).toString('base64url');

  constructor(private readonly router: Router) {}

  /** A request may be sent to a second owner, so one without an id gets one, and applies once. */
  idFor(given: string | undefined): string {
    return given ?? `${this.idPrefix}${this.router.nextId().toString(36)}`;
  }

  deliver<Answer extends Result>(
    locate: () => Promise<Located> | Located,
    request: (bucket: number) => RoutedRequest | null,
    command?: Command,
  ): Promise<Answer | Refusal> {
    const delivery = this.locateAndSend<Answer>(locate, request).then(async (answer) => {
      // The other buckets would copy the profile at their next renewal. This makes them do it before the answer.
      if (answer.ok && command && changesShared(command))
        await this.router.callAll(() => ({ do: 'syncProfiles' }));
      this.inFlight.delete(delivery);
      return answer;
    });
    this.inFlight.add(delivery);
    return delivery;
  }

  /** Resolves when every request received so far is answered. */
  async drain(): Promise<void> {
    await Promise.all(this.inFlight);
  }

  private async locateAndSend<Answer extends Result>(
    locate: () => Promise<Located> | Located,
    request: (bucket: number) => RoutedRequest | null,
    tried?: { readonly bucket: number; readonly answer: Answer },
  ): Promise<Answer | Refusal> {
    const turn = Promise.all([locate(), this.turn]).then(([located]) => located);
    this.turn = turn;
    const located = await turn;
    if (!located.ok) return located;
    const { bucket, undo } = located;
    if (bucket === tried?.bucket) return tried.answer;
    const answer = await this.router.call<Answer>(bucket, () => request(bucket));
    if (answer.ok || !undo?.(answer.reason) || tried) return answer;
    return this.locateAndSend(locate, request, { bucket, answer: answer as Answer });
  }
}
