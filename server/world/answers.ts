import type { Result } from '../../machines/protocol/result';

const KEEP_MS = 60_000;
const MAX_KEPT = 200_000;

const keyOf = (sender: string, requestId: string): string => `${sender.length}:${sender}${requestId}`;

/** Recent answers by sender and request id, so that a retry applies once. */
export class Answers {
  private readonly kept = new Map<string, { readonly result: Result; readonly at: number }>();

  recall(sender: string, requestId: string): Result | undefined {
    return this.kept.get(keyOf(sender, requestId))?.result;
  }

  remember(sender: string, requestId: string, result: Result, now: number): void {
    for (const [key, { at }] of this.kept) {
      if (now - at < KEEP_MS && this.kept.size < MAX_KEPT) break;
      this.kept.delete(key);
    }
    this.kept.set(keyOf(sender, requestId), { result, at: now });
  }
}
