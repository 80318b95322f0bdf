import type { Result } from '../../../machines/protocol/result';
import type { Principal } from '../world/admission';
import { isBuiltIn } from '../world/senders';

export const ANSWER_KEEP_MS = 60_000;
export const MAX_ANSWERS = 200_000;

export interface Answer {
  readonly key: string;
  readonly result: Result;
  readonly at: number;
}

/**
 * Keys are stored, so their form stays: an id, whatever its role. Only a guest, and a namesake of the token's
 * operator, are marked. A scope needs no mark, since its request ids are the server's own, and random.
 */
export function answerKey(who: Principal, requestId: string): string {
  const isMarked =
    who.id === 'operator'
      ? who.role !== 'operator' && who.role !== 'scope'
      : who.role === 'viewer' && isBuiltIn(who);
  return `${isMarked ? who.role : ''}${who.id.length}:${who.id}${requestId}`;
}

/** Recent answers by sender and request id, so that a retry applies once. */
export class Answers {
  private readonly kept = new Map<string, Answer>();
  /** The map has this order too, but reaching its first entry means passing every one deleted before it. */
  private inOrder: Answer[] = [];
  private oldest = 0;

  recall(key: string): Result | undefined {
    return this.kept.get(key)?.result;
  }

  remember(answer: Answer): void {
    for (let old; (old = this.inOrder[this.oldest]); this.oldest++) {
      if (answer.at - old.at < ANSWER_KEEP_MS && this.inOrder.length - this.oldest < MAX_ANSWERS) break;
      if (this.kept.get(old.key) === old) this.kept.delete(old.key);
    }
    if (this.oldest > this.inOrder.length / 8)
      [this.inOrder, this.oldest] = [this.inOrder.slice(this.oldest), 0];
    this.inOrder.push(answer);
    this.kept.set(answer.key, answer);
  }

  forget(key: string): void {
    this.kept.delete(key);
  }
}
