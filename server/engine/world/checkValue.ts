import { DocumentError } from '../../../machines/building/reader/problem';
import { Report } from '../../../machines/building/reader/report';
import { refuse, type Result } from '../../../machines/protocol/result';

/** Runs one of the building file's checkers on a value given at run time. Its problems become a refusal. */
export function checkValue<Value>(
  given: unknown,
  check: (value: unknown, report: Report) => Value | undefined,
): Result<{ value: Value }> {
  try {
    return { ok: true, value: Report.on({ value: given }, check).value };
  } catch (error) {
    if (error instanceof DocumentError)
      return refuse('invalid', error.problems.map(({ message }) => message).join(' '));
    throw error;
  }
}
