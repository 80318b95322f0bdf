import type { Result } from '../../../machines/protocol/result';

export const ANSWER_KEEP_MS = 60_000;
export const MAX_ANSWERS = 200_000;

export interface Answer {
  readonly key: string;
  readonly result: Result;
  readonly at: number;
}

export const answerKey = (sender: string, requestId: string): string =>
  `${sender.length}:${sender}${requestId}`;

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
