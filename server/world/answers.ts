import type { Result } from '../../machines/protocol/result';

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

  recall(key: string): Result | undefined {
    return this.kept.get(key)?.result;
  }

  remember(answer: Answer): void {
    for (const [key, { at }] of this.kept) {
      if (answer.at - at < ANSWER_KEEP_MS && this.kept.size < MAX_ANSWERS) break;
      this.kept.delete(key);
    }
    this.kept.set(answer.key, answer);
  }

  forget(key: string): void {
    this.kept.delete(key);
  }
}
