import { refusal, type Refusal, type Result } from '../../machines/protocol/result';
import { passed } from '../../machines/protocol/check';
import { resultCheck } from '../../machines/protocol/checks.generated';

/** Well inside the time for which the server remembers an answer. */
export const ANSWER_TIMEOUT_MS = 10_000;

export const offline = (): Refusal =>
  refusal('unavailable', 'There is no connection to the server, so nothing was sent.');

export const unanswered = (): Refusal =>
  refusal('unavailable', 'No answer came, so the request may or may not have applied.');

export const resultIn = (answer: unknown): Result =>
  passed(resultCheck, answer) ?? refusal('unavailable', 'The answer could not be read.');
