import { fileError } from './problem';

export const DEFAULT_MAX_FILE_BYTES = 8 * 1024 * 1024;
export const MAX_NESTING = 64;
/** Above what a real file of 8 MB holds. A mark costs up to 250 bytes of memory while it is parsed. */
const MAX_MARKS = 1_750_000;
/** Whatever can start a value, or a document. */
const MARKS = /[,:[{]|[-?](?=\s)|^\.\.\./gm;
/** Values that all of a file's aliases may stand for together. */
export const MAX_ALIASED_VALUES = 1_000_000;
export const MAX_PROBLEMS = 100;

export function checkFileSize(bytes: number, maxFileBytes: number, fileName: string): void {
  if (bytes <= maxFileBytes) return;
  const megabytes = maxFileBytes / 1024 / 1024;
  const limit = Number.isInteger(megabytes) ? `${megabytes} MB` : `${maxFileBytes} bytes`;
  throw fileError(
    fileName,
    `The file is over the size limit of ${limit}. Make it smaller, or raise maxFileBytes with --limit or the limits option.`,
  );
}

/** Counts the matches of a global pattern, and keeps none of them in memory. */
export function countOf(pattern: RegExp, text: string): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}

/** Refuses a file of tiny values before it is parsed. Whoever allows bigger files allows more marks. */
export function checkMarks(text: string, maxFileBytes: number, fileName: string): void {
  const limit = Math.floor(MAX_MARKS * Math.max(1, maxFileBytes / DEFAULT_MAX_FILE_BYTES));
  if (countOf(MARKS, text) <= limit) return;
  throw fileError(
    fileName,
    `The file is over the limit of ${limit} commas, colons, dashes and brackets. Make it smaller, or raise maxFileBytes with --limit or the limits option.`,
  );
}
